# shellcheck disable=SC2154 # bats' `run` sets stderr
load common
load figures

# What a browser makes of the page is tested in tests/browser.

# Prints results with a native API that is a quarter faster than OpenCL, and has a kernel of its own.
with_native() {
    made_up 1 2 '.records |= map(select(.device.type == "gpu" and .work_group == 256))
        | .records += [.records[] | select(.backend == "opencl")
            | .backend = "cuda" | .is_native = true | .gcups[] *= 1.25
            | ., (select(.kernel == "packed") | .kernel = "secret" | .gcups[] *= 2)]'
}

@test "devices are ranked, with the runner-up, the lead and unequal threads" {
    made_up 2 2 '.records |= map(select(.run == "run-0" or (.backend == "simd" and .threads <= 2)))
        | (.records[] | select(.device.type == "gpu").device.name) = "Toy GPU"
        | .runs[0].host.cpu = "Z CPU" | .runs[1].host.cpu = "A CPU"' >in.json
    run --separate-stderr -0 swbench report in.json --format markdown
    contains "$output" 'Fastest: Toy GPU with opencl, at 4,474 GCUPS. Runner-up: Z CPU with simd on 16 threads, at 632. The lead is 7.08×.'
    contains "$output" 'different numbers of threads, from 2 to 16'
    contains "$output" '| 1 | Toy GPU | 4,474 | – | opencl | vulkan | 1.43× |'
    contains "$output" '| 2 | Z CPU | 632 | 39.5 | simd on 16 threads | parasail on 16 threads | 2.55× |'
    contains "$output" '| 3 | A CPU | 82.3 | 41.2 | simd on 2 threads | – | – |'
}

@test "a lead is over the tasks that both ran, and a tie says so" {
    made_up 1 2 '.records |= map(select(.device.type == "gpu" and .work_group == 256
        and (.backend == "opencl" or .query_length == 144))
        | if .backend == "vulkan" then .gcups[] *= 0.98 / 0.7 else . end)' >in.json
    run --separate-stderr -0 swbench report in.json --format markdown
    contains "$output" 'The lead is 1.02× over 1 of 2 queries (a tie).'
    [[ $output != *'Best work-group size'* && $output != *'Per thread'* ]]
}

@test "each API's rate is given as a share of the native one's, kernel for kernel" {
    with_native >in.json
    run --separate-stderr -0 swbench report in.json --format markdown
    contains "$output" '| opencl | portable | 80.0% of cuda | 1,332 | 1,664 |'
    contains "$output" '| opencl | packed | 80.0% of cuda |'
    contains "$output" '| vulkan | packed | 56.0% of cuda |'
    contains "$output" "| opencl | each one's fastest: packed against secret | 40.0% of cuda |"
    [[ $output != *'| secret | '*'of cuda'* && $output != *'100% of cuda'* ]]

    swbench plot in.json -o out --figure apis --keep-data
    contains "$(cat out/apis.gp)" "% of cuda's best"
    # opencl, its portable kernel, then vulkan and cuda likewise: all against cuda's fastest.
    equals "$(awk '$2 == 144 { printf "%g ", $3 }' out/apis.dat)" '40 12 28 8.4 100 15 '

    jq '.records[].is_native = false' in.json >plain.json
    [[ $(swbench report plain.json --format markdown) != *'Share of native'* ]]
}

@test "the report says where the data came from, by what command, and from how many repeats" {
    OMP_SCHEDULE='static, 1' swbench run --backend scalar --db-size 20 --query-length 50 --seed 7 --repeats 3 \
        --label "it's mine" -o in.json
    run --separate-stderr -0 swbench report in.json --format markdown
    contains "$output" "The data are generated, from seed 7. Each configuration's rate is the median of 3 repeats."
    contains "$output" "--repeats 3 --label 'it'\\\\''s mine' -o in.json |"
    contains "$output" "OMP\\_SCHEDULE='static, 1' "
    contains "$output" '**Settled**: there were six repeats or more'
    contains "$output" '**Interval**: '

    jq '.runs[0].workload.database_file = ["a.fa", "b.fa"]' in.json >files.json
    contains "$(swbench report files.json --format markdown)" \
        'read from a.fa and 1 more (database); any others are generated, from seed 7.'
    jq '.runs[0].workload += {database_file: "a.fa", query_file: "q.fa"}' in.json >files.json
    contains "$(swbench report files.json --format markdown)" 'read from q.fa (query), a.fa (database). '
}

@test "hosts of one name are told apart" {
    made_up 2 1 '.runs[].host.name = "vm" | .runs[1].host.machine_id = "0123456789abcdef"' >in.json
    run --separate-stderr -0 swbench report in.json --format markdown
    [[ $output =~ \|\ 2\ \|\ [^\|]*Fictional\ FX-1[^\|]*\|\ vm\ \|\ 01234567\ \| ]]
}

@test "skips are in plain view, and the page does not speak of flags" {
    made_up 1 2 '.records |= map(select(.backend == "scalar")) | .records[1] += {status: "skipped",
        gcups: null, reason: "it would take about 3 s, and the device has 3 s left of its budget of 9 s (--budget)"}' >in.json
    swbench report in.json -o report.html
    unfolded=$(sed '/<details>/,/<\/details>/d; /<style>/,/<\/style>/d; /<script>/,/<\/script>/d' report.html)
    contains "$unfolded" 'Skipped or unsupported: 1 of 2 configurations.'
    contains "$unfolded" '<td class="long">it would take a little over the 3 s that the device has left of its budget of 9 s</td>'
    contains "$unfolded" '“Speed against work-group size”, as no backend ran at two work-group sizes. '
    run -1 grep -E -- '--[a-z]' <<<"$unfolded"
}

@test "a figure has a version for phones, a description and its values" {
    made_up 1 2 '.records |= map(select(.backend == "vulkan" and .kernel == "packed"))
        | .records[].device.name = "<i>"' >in.json
    swbench report in.json -o report.html
    run -1 grep '<i>' report.html
    figure=$(grep '^<figure data-name="query-length">' report.html)
    contains "$figure" 'alt="Speed against query length. &#60;i&#62;, vulkan, GCUPS: 2,16'
    contains "$figure" 'viewBox=%220 0 504 '
    contains "$figure" 'viewBox=%220 0 234 '
    # 5000 x 0.7 x 1500 / (1500 + 40 + 256 / 4)
    [[ $(grep 'vulkan, work-group 256' report.html) == *'>1,500</td>'*'>3,273</td>'* ]]
}

@test "the findings name the fastest backend, the best work-group size and the set" {
    made_up 3 2 >in.json
    run --separate-stderr -0 swbench report in.json --format markdown --device fictional,placeholder
    contains "$output" '| 1 | Fictional FX-1 | 2,299 | opencl | vulkan | 1.25× | opencl: 128; vulkan: 128 |'
    # Vulkan has 80% and 90% of OpenCL's speed on these two.
    contains "$output" '| vulkan | 2 of 2 | 84.7% |'
    contains "$output" '| Fictional FX-1 | 100% | 80.0% |'
    [[ $output != *node0* ]]

    run --separate-stderr -0 swbench report in.json --format markdown
    contains "$output" '| simd | 3 of 6 | 0% | 0% |'
    contains "$output" '| opencl on the CPU |'
}

@test "failures are listed with their reasons, even when nothing else was measured" {
    made_up 1 1 '.records[] += {status: "timeout", reason: "no answer in 60 s", gcups: null}' >in.json
    swbench report in.json -o report.html
    contains "$(cat report.html)" 'no answer in 60 s'
    swbench report in.json -o report.md
    contains "$(cat report.md)" '| scalar | timeout | no answer in 60 s |'
    contains "$(cat report.md)" 'The HTML report lists 6 more.'
}

@test "Markdown needs no gnuplot, and renders names as typed" {
    named "$AWKWARD" >in.json
    PATH=/nonexistent "$BUILD/swbench" report in.json --format markdown >report.md
    { echo '<body>' && cmark-gfm --extension table --extension autolink report.md && echo '</body>'; } >page.xml
    cell=$(xmllint --xpath 'string((//td)[2])' page.xml | sed $'s/\xe2\x81\xa0//g')
    equals "$cell" "$AWKWARD GPU"
}

@test "checksums that disagree come first, and fail the command" {
    made_up 1 1 '.records[0].score_checksum = "different"' >in.json
    run --separate-stderr -1 swbench report in.json -o report.md
    contains "$(sed '/## Findings/q' report.md)" $'[!CAUTION]\n> Score checksums disagree'
}

@test "missing shards and unfinished runs are named" {
    made_up 2 1 '.runs[0] += {plan_id: "p", shard_index: 1, shard_count: 3, complete: true}
        | .runs[1] += {plan_id: "q", label: "night", complete: false}' >in.json
    run --separate-stderr -0 swbench report in.json --format markdown
    for text in "$output" "$stderr" "$(swbench plot in.json --figure best 2>&1)"; do
        contains "$text" 'plan p: missing shards: 0/3, 2/3'
        contains "$text" 'plan q is unfinished (run run-1, night, node1, 2000-01-01'
    done
    contains "$stderr" 'run it again with --resume'
    [[ $output != *--resume* ]]
}

@test "a report never replaces results" {
    made_up 1 1 | tee in.json >results
    refuses 'in.json is a result file' report results -o in.json
    refuses 'results is a result file' report in.json -o results
    cmp in.json results
    refuses 'missing/report.md: cannot write' report in.json -o missing/report.md
}

@test "a report is not written under the name of an image or a PDF" {
    made_up 1 1 >in.json
    for name in r.pdf r.PNG r.jpg; do
        refuses 'name a .html or .md file' report in.json -o "$name"
        [ ! -e "$name" ]
    done
}

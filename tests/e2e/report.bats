# shellcheck disable=SC2154 # bats' `run` sets stderr
load common
load figures

# Opens a page in headless Chromium, and prints as JSON what report-probe.html saw there.
browse() {
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --user-data-dir="$PWD/profile"
        --window-size="500,900")
    if [ "$(id -u)" = 0 ]; then flags+=(--no-sandbox); fi
    local page=$BUILD/probed.html # Ubuntu's Chromium is a snap, which has a /tmp of its own
    cat "$1" "$BATS_TEST_DIRNAME/report-probe.html" >"$page"
    timeout 120 "${CHROMIUM:-chromium}" "${flags[@]}" --dump-dom "file://$page" 2>browser.log |
        sed -n 's/.*SEEN \([^ ]*\) .*/\1/p' | base64 --decode
}

@test "in a browser the page stands alone, fits a phone, sorts its tables and keeps names as text" {
    made_up 2 2 | jq --arg name "$AWKWARD" '.runs[0].host.cpu = $name
        | (.records[] | select(.device.id == "gpu-1")) += {status: "crashed", gcups: null}' >in.json
    swbench report in.json -o report.html
    browse report.html >seen.json
    cat seen.json
    holds seen.json '.falling == ["4,474", "632", "581", "–"]'
    holds seen.json '.rising == ["581", "632", "4,474", "–"]'
    equals "$(jq --raw-output '.devices[0]' seen.json)" "$AWKWARD"
    holds seen.json '.sections == ["Findings", "Figures", "Tables", "Failures", "Machines"]'
    holds seen.json '.figures == 11 and .injected == 0 and .requests == 0 and .overflow == 0'
}

@test "the findings name the fastest backend, the best work-group size and the set" {
    made_up 3 2 >in.json
    run --separate-stderr -0 swbench report in.json --format markdown --device fictional,placeholder
    contains "$output" '| Fictional FX-1 | opencl | 2,299 | opencl: 128; vulkan: 128 |'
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
    cell=$(xmllint --xpath 'string((//td)[1])' page.xml | sed $'s/\xe2\x81\xa0//g')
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

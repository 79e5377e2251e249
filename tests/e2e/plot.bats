# shellcheck disable=SC2154 # bats' `run` sets stderr
load common
load figures

FIGURES='apis best cascade counters energy heat-map kernels query-length threads time time-by-size work-group'

# The texts of an SVG file, which must be well formed.
svg_text() {
    xmllint --xpath 'string(/)' "$1"
}

# The rows of a data file, without its comments.
rows() {
    grep '^[0-9]' "$1" | tr '\t' ' '
}

@test "of very many devices, a figure shows each model's extremes, and the cascade takes all" {
    # shellcheck disable=SC2016 # the variables are jq's
    made_up 1 1 '.runs[0] as $run | .records[0] as $record
        | .runs = [range(120) as $n | $run | .id = "\($n)" | .host.name = "node-\($n)"]
        | .records = [range(120) as $n | $record | .run = "\($n)" | .gcups[] *= $n + 1
            | .watts = (if $n == 59 then 1 else null end) | .gcups_per_watt = .watts]
        | .records[60].device.name = "Rare GPU"' >in.json
    swbench plot in.json --figure best,energy,cascade --keep-data
    contains "$(cat figures/best.svg)" 'Of 120 devices, 100'
    contains "$(cat figures/best.svg)" 'Rare GPU'
    equals "$(grep -o 'node-[0-9]*' figures/best.gp | cut -c 6- | sort -n | xargs)" \
        "$(echo {0..48} {70..119})"
    contains "$(cat figures/energy.gp)" node-59
    equals "$(awk '$1 == 1' figures/cascade.dat | wc -l)" 120
}

@test "every figure is drawn, and its kept script redraws it without a warning" {
    made_up 2 3 >in.json
    run --separate-stderr -0 swbench plot in.json -o deep/out --keep-data
    equals "$stderr" ''
    equals "${#lines[@]}" 12
    cd deep/out
    for figure in $FIGURES; do
        drawn=$(svg_text "$figure.svg")
        contains "$drawn" 'Made-Up(R)'
        run -1 grep -F 'scale(0.00)' "$figure.svg" # which librsvg refuses to draw
        rm "$figure.svg"
        equals "$(gnuplot "$figure.gp" 2>&1)" ''
        equals "$(svg_text "$figure.svg")" "$drawn"
    done
}

@test "twelve devices with long names are drawn without a warning" {
    made_up 6 2 '.runs[].host.name += ".a-rack-with-a-long-name.cluster.example"' >in.json
    run --separate-stderr -0 swbench plot in.json -o out --keep-data
    equals "$stderr" ''
    cd out
    contains "$(cat cascade.gp)" 'array device_name[12]'
    for figure in $FIGURES; do
        equals "$(gnuplot "$figure.gp" 2>&1)" ''
        xmllint --noout "$figure.svg"
    done
}

@test "a decimal comma in the locale changes no figure" {
    make_comma_locale
    local in_locale=(env -u LC_ALL LOCPATH="$PWD")
    equals "$("${in_locale[@]}" LC_NUMERIC=comma printf %.1f 1)" 1,0

    made_up 1 2 >in.json
    for locale in C comma; do
        "${in_locale[@]}" LC_NUMERIC=$locale swbench plot in.json -o "out-$locale" --keep-data
    done
    diff --recursive out-C out-comma
}

@test "a real run is drawn, and each figure without data is explained" {
    swbench run --backend scalar --db-size 20 --query-length 50,90 --repeats 1 -o in.json
    run --separate-stderr -0 swbench plot in.json -o out
    contains "$output" out/best.svg
    contains "$output" out/query-length.svg
    contains "$stderr" 'Left out work-group: no backend ran at two work-group sizes'
    [ ! -e out/work-group.svg ]
    [ ! -e out/best.gp ]
}

@test "PNG and PDF are drawn on request" {
    made_up 1 1 >in.json
    swbench plot in.json -o out --figure best --format png
    swbench plot in.json -o out --figure best --format pdf
    contains "$(head -c 4 out/best.png | tail -c 3)" PNG
    equals "$(head -c 4 out/best.pdf)" %PDF
}

@test "the numbers drawn are totals, shares and ratios of the records" {
    # shellcheck disable=SC2016 # jq's variable
    made_up 1 2 '.records |= map(select(.backend == "simd" and .threads <= 2)
        | ((if .query_length == 144 then 6 else 12 end) * (.threads + 1)
           / (if .kernel == "portable" then 2 else 1 end)) as $gcups
        | .cells = 1e9 | .gcups = {median: $gcups, low: $gcups, high: $gcups})' >in.json
    swbench plot in.json -o out --keep-data --figure best,threads,kernels
    equals "$(rows out/best.dat)" '1 2 24 24 24 0'
    contains "$(rows out/threads.dat)" $'1 1 16 16 16\n1 2 24 24 24'
    contains "$(rows out/threads.dat)" $'2 1 100 100 100\n2 2 75 75 75'
    contains "$(svg_text out/kernels.svg)" '24.0 = 2.00 × portable'
}

@test "set-up is one load and every query's compilation" {
    made_up 1 3 >in.json # load_s is 1.5, and compile_s 0.8
    swbench plot in.json -o out --keep-data --figure time
    equals "$(rows out/time.dat | awk '$1 == 3 { print $3 }' | uniq)" 3.9
}

@test "a CPU's speed is shown with the threads that reached it" {
    made_up 1 2 '.records |= map(select(.backend == "simd" and .threads <= 2))' >in.json
    swbench plot in.json -o out --figure best,query-length
    contains "$(svg_text out/best.svg)" 'simd, 2 threads'
    contains "$(svg_text out/query-length.svg)" 'on up to 2 threads'
}

@test "the cascade leaves out only the backend that has no ceiling at its thread count" {
    made_up 1 1 '.records |= map(select(.backend != "simd" or .threads == 16))' >in.json
    swbench plot in.json -o out --figure cascade --keep-data
    contains "$(svg_text out/cascade.svg)" 'as a ceiling was not measured: scalar'
    equals "$(rows out/cascade.dat | cut -d ' ' -f 1,2 | uniq | grep -c '^2')" 4
    equals "$(cd out && gnuplot cascade.gp 2>&1)" ''
}

@test "a legend's text ends before the next key" {
    made_up 1 2 '.records |= map(select(.device.is_software))' >in.json
    swbench plot in.json -o out --figure apis --keep-data
    # The text starts 26 points in, and "opencl on the CPU" is 74 wide in DejaVu Sans.
    equals "$(cd out && gnuplot apis.gp -e 'print key_x[2] - key_x[1] > 26 + 74 + 6' 2>&1)" 1
}

@test "no footnote is wider than its figure" {
    made_up 2 3 >in.json
    swbench plot in.json -o out
    # 7 inches hold about 140 characters of the smallest type.
    for figure in $FIGURES; do
        svg_text "out/$figure.svg" | sed 's/^[[:space:]]*//'
    done >texts
    (($(wc -L <texts) > 100 && $(wc -L <texts) <= 130))
}

@test "a total over fewer queries says so" {
    made_up 1 2 '(.records[] | select(.backend == "scalar" and .query_length > 144))
        += {status: "skipped", gcups: null}' >in.json
    swbench plot in.json -o out --figure best
    contains "$(svg_text out/best.svg)" '0.313 (1 of 2 queries)'
}

@test "the scale is logarithmic only where speeds differ by orders of magnitude" {
    made_up 1 2 >in.json
    swbench plot in.json -o all --figure best
    swbench plot in.json -o gpu --figure best --device gpu
    contains "$(svg_text all/best.svg)" 'log scale'
    run -1 grep -e 'log scale' -e Made-Up gpu/best.svg
}

@test "bars that differ 40-fold, kernels and times are linear from zero" {
    made_up 1 1 '.records |= map(select(.device.type == "gpu" or .backend == "simd"))
        | (.records[] | select(.backend == "simd").gcups[]) /= 7' >in.json
    swbench plot in.json -o out --figure best,time
    made_up 1 1 '(.records[] | select(.backend == "simd").gcups[]) /= 1000' >in.json
    swbench plot in.json -o out --figure kernels --keep-data
    for figure in best time kernels; do
        run -1 grep 'log scale' "out/$figure.svg"
        svg_text "out/$figure.svg" | grep -qx '\s*0'
    done
    equals "$(rows out/kernels.dat | cut -d ' ' -f 3 | xargs)" '1 3.333333 1 3.333333 1 1.5'
}

@test "sizes that are powers of two are marked as such" {
    made_up 1 2 '.records[].query_length |= (if . == 144 then 64 else 128 end)' >in.json
    swbench plot in.json -o out --figure query-length --device gpu
    svg_text out/query-length.svg | grep -qx '\s*128'
}

@test "a narrow range of sizes has at least two marks" {
    for sizes in '144 288' '350 360' '2100 4300' '260 790'; do
        made_up 1 2 ".records[].query_length |= (if . == 144 then ${sizes/ / else } end)" >in.json
        swbench plot in.json -o out --figure query-length --device gpu
        # Of the numbers, only those under the axis are centred.
        (($(xmllint --xpath 'count(//*[@text-anchor = "middle"][number(.) > 0])' out/query-length.svg) >= 2))
    done
}

@test "work-groups that differ only by task or by kernel are no sweep" {
    made_up 1 2 '.records |= map(select(.backend == "opencl" and .device.type == "gpu"
        and .work_group == (if .query_length == 144 then 32 else 128 end)
            * (if .kernel == "packed" then 2 else 1 end)))' >in.json
    run --separate-stderr -0 swbench plot in.json -o out
    contains "$stderr" 'Left out work-group: no backend ran at two'
    contains "$stderr" 'Left out heat-map: no backend ran at two'
    equals "$(swbench plot in.json -o out --figure work-group)" out/work-group.svg
}

@test "figures take a width, and drop their title and footnote but no warning" {
    made_up 1 2 '.records[0].score_checksum = "different"' >in.json
    run --separate-stderr -1 swbench plot in.json -o out --width 2.5in --bare --keep-data
    contains "$stderr" 'Caption of best: Best speed of each device and backend. 2 queries of'
    cd out
    for figure in $FIGURES; do
        contains "$(cat "$figure.svg")" 'viewBox="0 0 180 '
        contains "$(svg_text "$figure.svg")" 'Score checksums disagree'
        run -1 grep -e BLOSUM62 -e 'Error bars' -e Speed\ a -e Best\ s "$figure.svg"
        equals "$(gnuplot "$figure.gp" 2>&1)" ''
    done
    for width in 5 127mm '12.7 CM' 361.35pt; do
        run -1 swbench plot ../in.json -o . --width "$width" --figure best
        contains "$(cat best.svg)" 'viewBox="0 0 360 '
    done
    for width in 85 1in nan '' 3furlongs; do
        refuses '--width' plot ../in.json --width "$width"
    done
}

@test "each dataset has figures of its own" {
    made_up 1 2 >large.json
    made_up 1 2 '.runs[0] += {id: "other", label: "little"}
        | .records |= map(select(.backend == "simd") | .run = "other"
        | .workload_id += "-small" | .database_id = "small" | .database_residues = 1000)' >small.json
    run --separate-stderr -0 swbench plot small.json large.json -o out --figure best
    contains "$stderr" 'The results hold 2 datasets'
    contains "$(svg_text out/best.svg)" 'against 200,000,000 residues'
    contains "$(svg_text out/best-2.svg)" 'against 1,000 residues'
    run -1 grep opencl out/best-2.svg
    contains "$(svg_text out/best-2.svg)" 'Runs: little'
    run -1 grep Runs: out/best.svg
    run --separate-stderr -0 swbench plot small.json large.json -o out --figure best --workload 2
    equals "$output" out/best-2.svg
}

@test "checksums that disagree are in the messages, the figure and the exit status" {
    made_up 2 1 '(.records[] | select(.run == "run-1")).score_checksum = "different"' >in.json
    run --separate-stderr -1 swbench plot in.json -o out --figure best
    contains "$stderr" 'WARNING: Score checksums disagree for the query of length 144'
    contains "$(svg_text out/best.svg)" 'Score checksums disagree'
}

@test "names, labels and paths are shown as typed, and nothing runs" {
    named "$AWKWARD" >in.json
    swbench plot in.json -o "$AWKWARD" --figure best,cascade,work-group,heat-map
    contains "$(svg_text "$AWKWARD/best.svg")" "$AWKWARD GPU"
    contains "$(svg_text "$AWKWARD/cascade.svg")" "$AWKWARD GPU"
    contains "$(svg_text "$AWKWARD/work-group.svg")" "Runs: $AWKWARD"
    [ ! -e ran ]

    named $'&#x3c; ]]> \\U+0041\nEND\n!touch ran \\' >in.json
    swbench plot in.json -o out --figure best,work-group
    contains "$(svg_text out/best.svg | sed $'s/\xe2\x81\xa0//g')" '&#x3c; ]]> \U+0041 END !touch ran \ GPU'
    [ ! -e ran ]
}

@test "bad requests and files are refused" {
    made_up 1 1 >in.json
    refuses 'svg, png' plot in.json --format gif
    refuses 'choose from best, query-length' plot in.json --figure pie
    refuses 'they hold: Example Graphics' plot in.json --device nothing
    refuses 'the last in these results is 1' plot in.json --workload 2
    refuses 'in.json/best.svg: cannot write: Not a directory' plot in.json -o in.json
    refuses 'name a folder for the figures' plot in.json -o fig.png
    refuses 'with --format' plot in.json -o fig.PDF --format pdf --keep-data
    [ ! -e fig.png ]
    head -c 900 in.json >cut.json
    refuses cut.json plot cut.json
    made_up 1 1 '.records = []' >empty.json
    refuses 'empty.json holds no records' plot empty.json
    made_up 1 1 '.records[] += {status: "crashed", gcups: null}' >failed.json
    refuses 'nothing to draw: no configuration was measured' plot failed.json
}

@test "a missing or failing gnuplot is named" {
    made_up 1 1 >in.json
    mkdir bin
    run -1 env PATH="$PWD/bin" "$BUILD/swbench" plot in.json -o out
    contains "$output" 'gnuplot, which draws the figures, is not installed'
    printf '#!/bin/sh\necho "no such terminal" >&2\nexit 3\n' >bin/gnuplot
    chmod +x bin/gnuplot
    run -1 env PATH="$PWD/bin" "$BUILD/swbench" plot in.json -o out
    contains "$output" 'no such terminal'
    [ ! -e out/best.svg ]
}

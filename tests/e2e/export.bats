#!/usr/bin/env bats

load common
load made_up

# column NAME: that column of the CSV on standard input, none of whose cells is quoted.
column() {
    awk -F, -v name="$1" 'NR == 1 { while ($++n != name && n <= NF); next }
                          { printf "%s|", $n }'
}

@test "csv has a row for each record, and empty cells for what was not measured" {
    made_up a.json '.records[1] |= failed("crashed") | .records[2].counters = {PAPI_TOT_CYC: 7}
        | .runs[0].build.commit = "abc"'
    swbench export --format csv a.json a.json >a.csv
    equals "$(column backend <a.csv)" 'opencl|opencl|vulkan|'
    equals "$(column status <a.csv)" 'ok|crashed|ok|'
    equals "$(column gcups_median <a.csv)" '40||30|'
    equals "$(column cells <a.csv)" '100000000|200000000|100000000|'
    equals "$(column median_wall_s <a.csv)" '0.0025|0.004|0.00333333333333333|'
    equals "$(column threads <a.csv)" '|||'
    equals "$(column PAPI_TOT_CYC <a.csv)" '||7|'
    equals "$(column commit <a.csv)" 'abc|abc|abc|'
    equals "$(awk -F, '{ print NF }' a.csv | uniq | wc -l)" 1
}

@test "text stays text in a spreadsheet" {
    made_up a.json '.runs[0].label = "a,\"b\"\nc" | .records[].device.name = "=1+1"
        | .records[0].kernel = " @x" | .records[0].counters = {"-y": -1}'
    run -0 swbench export a.json
    contains "$output" $',"a,""b""\nc",'
    contains "$output" ",'=1+1,"
    contains "$output" ",' @x,"
    contains "$output" $',\'-y\n'
    contains "$output" $',-1\n'
    contains "$(swbench export --format p3 a.json)" ",'=1+1,"
}

@test "github-action-benchmark gets an entry for each configuration that ran" {
    made_up a.json '.records[1] |= failed("timeout")'
    swbench export --format github-action-benchmark a.json >out.json
    holds out.json 'map(.value) == [40, 30]'
    holds out.json '.[0] == {unit: "GCUPS", value: 40, range: "± 0.04",
        name: "opencl portable, query 100, work-group 64, Made-up GPU, workload w100",
        extra: "kernel: portable\ndriver: 0.0"}'
}

@test "bencher gets one figure for several runs, under a name that outlasts a changed default" {
    for n in 1 2 4; do
        made_up $n.json "as_run(\"$n\") | .records |= [.[0] | speed_times($n) | .work_group *= $n
            | .is_default = {work_group: true}]"
    done
    swbench export --format bencher 1.json 2.json 4.json >out.json
    holds out.json '. == {"opencl portable, query 100, Made-up GPU, workload w100":
        {GCUPS: {value: 80, lower_value: 40, upper_value: 160},
         throughput: {value: 80e9, lower_value: 40e9, upper_value: 160e9}}}'
}

@test "with revisions, trackers get the latest under a name that outlasts the driver's version" {
    for n in 1 2; do
        made_up $n.json "as_run(\"$n\") | .runs[0] += {revision: \"v$n\", started: \"$n\"}
            | .records |= [.[0] | speed_times($n) | .device.name = \"llvmpipe (LLVM $n.0)\"]"
    done
    swbench export --format github-action-benchmark 2.json 1.json >out.json
    holds out.json 'map([(.name | split(", ")[3]), .value, (.extra | endswith("revision: v2"))])
        == [["llvmpipe (any version)", 80, true]]'
}

@test "trackers follow compile time and memory" {
    made_up a.json '.records[0] += {compile_s: 0.5, peak_memory_bytes: 2097152}'
    swbench export --format bencher --metric rate,compile,memory a.json >out.json
    holds out.json 'length == 3 and (first(.[]) | map_values(.value))
        == {GCUPS: 40, throughput: 40e9, "compile time (s)": 0.5, "peak memory (MiB)": 2}'
    swbench export --format github-action-benchmark --metric compile,memory a.json >out.json
    holds out.json 'map([(.name | split(", ")[-1]), .value, .unit])
        == [["compile time", 0.5, "s"], ["peak memory", 2, "MiB"]]'
    refuses 'on its own' export --format github-action-benchmark --metric rate,memory a.json
    refuses 'for the trackers' export --metric memory a.json
}

@test "a tracker's names hold an instruction set only if --isa asked for it" {
    local cpu='.records |= [.[0] | .backend = "simd" | .work_group = null | .isa = "sse2"]'
    made_up 1.json "as_run(\"1\") | $cpu"
    made_up 2.json "as_run(\"2\") | $cpu | .records[0].isa = \"avx2\""
    made_up 3.json "as_run(\"3\") | $cpu | .runs[0].method.isa = \"sse2\""
    made_up 4.json 'as_run("4") | .runs[0].method.isa = "avx2" | .records |= [.[0]
        | (.isa = "shuffle"), (.backend = "simd" | .work_group = null | .isa = "avx2")]'
    swbench export --format bencher [1-4].json >out.json
    holds out.json 'keys | map(split(",")[0])
        == ["opencl portable", "simd portable avx2", "simd portable sse2", "simd portable"]'
}

@test "a tracker gets a figure for each GPU of one model, though the file has no ordinals" {
    made_up a.json '.records |= [.[0] | (.device.id = "a"), (.device.id = "b" | speed_times(0.5))]'
    swbench export --format github-action-benchmark a.json >out.json
    holds out.json 'map([(.name | split(", ")[3]), .value])
        == [["Made-up GPU", 40], ["Made-up GPU #2", 20]]'
}

@test "p3 gets each backend's best setting" {
    made_up a.json '.records += [.records[0] | (.work_group = 128 | speed_times(1.5)),
        (.work_group = 256 | failed("wrong"))]'
    run --separate-stderr -0 swbench export --format p3 a.json
    equals "$output" 'problem,platform,application,fom
query 100 workload w100,Made-up GPU,opencl,60
query 100 workload w100,Made-up GPU,vulkan,30
query 200 workload w200,Made-up GPU,opencl,50'
    # shellcheck disable=SC2154 # bats' `run` sets stderr
    contains "$stderr" 'These are 2 problems'
}

@test "p3-total has one problem, totalled over the tasks that a device's backends share" {
    made_up a.json '.records += [record("opencl"; 300; 120), record("vulkan"; 300; 10),
        (record("vulkan"; 100; 7) | .device.name = "Other GPU")]'
    run --separate-stderr -0 swbench export --format p3-total a.json
    equals "$(cut -d , -f 1 <<<"$output" | uniq | wc -l)" 2
    equals "$(grep -o '[^,]*,[^,]*,[^,]*$' <<<"$output")" 'platform,application,fom
Made-up GPU,opencl,80
Made-up GPU,vulkan,12
Other GPU,vulkan,7'
    contains "$stderr" 'The totals on Made-up GPU are over the 2 of 3 queries'
    contains "$stderr" 'will score opencl 0, as it was not measured on Other GPU (not tried)'
}

@test "every format takes a selection, and csv keeps what a later run repeats" {
    made_up a.json '.records[1].kernel = "tuned" | .records += [record("opencl"; 7; 9) | .cells = 7]'
    made_up b.json 'as_run("later") | .records |= .[:1]'
    equals "$(swbench export a.json b.json --backend opencl --kernel portable --workload 1 |
        column run)" 'r|later|'
    equals "$(swbench export a.json --workload 2 --format p3 | column fom)" '9|'
    swbench export a.json --format github-action-benchmark --kernel tuned >out.json
    holds out.json 'map(.value) == [50]'
    refuses "--kernel: none of the selected results has 'tuned'; they hold: portable" \
        export a.json --backend vulkan --kernel tuned
    made_up none.json '.records = []'
    equals "$(swbench export none.json --format p3-total)" problem,platform,application,fom
}

@test "every format is still written when checksums disagree, but fails" {
    made_up sound.json .
    made_up a.json '.records[2].score_checksum = "0123456789abcdef"'
    for format in csv github-action-benchmark bencher p3; do
        run --separate-stderr -1 swbench export --format "$format" a.json
        equals "$(wc -l <<<"$output")" "$(swbench export --format "$format" sound.json | wc -l)"
        # shellcheck disable=SC2154 # bats' `run` sets stderr
        contains "$stderr" 'WARNING: Score checksums disagree for the query of length 100'
    done
}

@test "an unknown format is refused with the choices" {
    refuses 'csv, github-action-benchmark, bencher, p3' export --format xml a.json
}

# tests/latex compiles the table.
@test "latex gives each device's backends, the fastest first, and escapes names" {
    jq '.records[].device.name = "A_1 & 5% \\x --中"' "$ROOT/tests/fixtures/results-v1.json" >odd.json
    jq '.runs[].host.cpu = .records[0].device.name' odd.json >in.json
    contains "$(swbench export --format latex in.json)" 'A\_1 \& 5\% \textbackslash{}x -{}-{[}U+4E2D{]}'

    jq -n --argjson machines 1 --argjson queries 1 -f "$ROOT/tests/support/made-up-results.jq" >all.json
    jq '.runs[0].workload += {seed: 1, query_file: null, database_file: null}
        | .records |= map(select(.device.type == "gpu" and .work_group == 64)
        | .gcups = (if .backend == "vulkan" then {median: 5000, low: 4900, high: 5050}
            else {median: 1000, low: 1000, high: 1000} end)
        | select(.kernel == "portable"))' all.json >in.json
    run --separate-stderr -0 swbench export --format latex in.json
    contains "$output" $'vulkan & portable & 5,000 & 4,900--5,050 & 100\\% \\\\\n    opencl & portable & 1,000 & -- & 20.0\\% \\\\\n    \\bottomrule'
    contains "$output" 'The data are generated, from seed 1.'
}

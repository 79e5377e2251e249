#!/usr/bin/env bats
# The fpga backend, and how a simulator's results are kept apart from measurements.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common
load made_up

TINY=(--db-size 4 --repeats 1 --counters none)

@test 'a record has the routed clock and a modelled rate, apart from its own' {
    run -0 swbench run --backend scalar,fpga --query-length 144,150 "${TINY[@]}" -o r.json
    validate r.json
    holds r.json '[.records[].score_checksum] | length == 4 and (unique | length) == 2'
    holds r.json '[.records[] | select(.backend == "scalar") | .is_simulator, .model[]] | unique == [null, false]'
    jq '[.records[] | select(.is_simulator)]' r.json >own.json

    # This fails after a change to the Verilog, until `make fpga` has routed it again.
    clock=$(jq .clock_mhz "$ROOT/kernels/smith_waterman/fpga/routed/full.json")
    holds own.json "length == 2 and all(.model.clock_mhz == $clock)"
    holds own.json 'all(.model.rate / (.cells / .model.cycles * .model.clock_mhz / 1000) - 1 | fabs < 1e-9)'
    holds own.json 'all(.rate.median / (.cells / .samples.wall_s[0] / 1e9) - 1 | fabs < 1e-9)'
    holds own.json '.[0].model.cycles > .[0].database_residues and .[1].model.cycles == 2 * .[0].model.cycles'
    grep -E '^  modelled at [0-9.]+ MHz( +[0-9.]+){3}$' <<<"$output"
    contains "$output" 'not measured'
}

@test 'it runs only when it is named' {
    for names in '' all; do
        run -0 swbench run --dry-run ${names:+--backend "$names"} --query-length 20 --db-size 4
        [[ $output == *scalar* && $output != *fpga* ]]
    done
    contains "$(swbench run --dry-run --backend all,fpga --query-length 20 --db-size 4)" fpga
    refuses 'fpga is a simulator' run --backend scalar,fpga --together --query-length 20 --db-size 4
}

@test 'what the array cannot take has no modelled rate, and says why' {
    swbench run --backend fpga --gap-open 256 --query-length 20 "${TINY[@]}" -o r.json
    holds r.json '.records[0] | .status == "ok" and .rescored == 4 and .model.rate == null
        and (.fallback | contains("gap costs up to 255"))'
}

@test 'search gives the scores of the other backends, on both strands' {
    swbench generate --match 2 --query-length 150 --db-size 4 -o .
    for backend in scalar fpga; do
        swbench search --query queries.fasta --db database.fasta --match 2 --both-strands \
            --backend "$backend" >"$backend.tsv"
    done
    diff scalar.tsv fpga.tsv
}

@test 'the program starts without the plug-in, and finds it where it is installed' {
    install -D "$BUILD/swbench" bin/swbench
    PATH=$PWD/bin:$PATH refuses "cannot load the FPGA's simulator" run --backend fpga
    install -D -t lib/swbench "$BUILD/libswbench-fpga.so"
    contains "$(bin/swbench devices --backend fpga)" ELEMENTS=
}

@test 'the ranking after a run leaves a simulator out' {
    run --separate-stderr -0 swbench run --backend scalar,fpga --query-length 20 "${TINY[@]}" --ranking -o r.json
    equals "$(grep fpga <<<"$output")" 'fpga is simulated, and so has no rank; swbench report has its model.'
}

# Both of its rates would win any comparison. It runs on the others' device, and on one of its own.
with_simulator() {
    # shellcheck disable=SC2016 # jq's variables
    made_up "$1" '.records += [(100, 200) as $length | ("Made-up GPU", "Another") as $name
        | record("fpga"; $length; 777) | .device.name = $name | .is_simulator = true
        | .model = {cycles: 1000, useful_share: 0.5, clock_mhz: 123, rate: 888}]'" | ${2:-.}"
}

@test 'a simulator changes no rank, metric, table for a paper, or figure but its own' {
    made_up without.json .
    with_simulator with.json
    for name in with without; do
        for format in p3 p3-total latex; do
            swbench export --format "$format" "$name.json" >>"$name.txt"
        done
        swbench report "$name.json" -o "$name.md"
        sed -n '/^## Findings/,/^| Made-up GPU | 100%/p' "$name.md" >>"$name.txt"
        swbench plot "$name.json" -o "$name" >/dev/null
    done
    diff with.txt without.txt
    equals "$(diff -r with without)" 'Only in with: model.svg'
    contains "$(cat with/model.svg)" 'modelled at 123 MHz'
    contains "$(cat with/model.svg)" 'Modelled, not measured'
    contains "$(cat with.md)" 'modelled, not measured'
    contains "$(cat with.md)" '| 888 | 123 | 50.0% | 777 |'
    contains "$(swbench export with.json)" model_rate
}

@test "a simulator's wrong answers and failures are still told" {
    with_simulator wrong.json '.records[-1].score_checksum = "other" | .records[-2] |= failed("crashed")'
    run -1 swbench report wrong.json -o wrong.md
    contains "$(cat wrong.md)" 'checksums disagree'
    contains "$(cat wrong.md)" 'fpga in simulation | crashed'
}

@test 'a design that was not routed has cycles, and no figure' {
    with_simulator r.json '.records |= map(select(.is_simulator) | .model += {clock_mhz: null, rate: null})'
    swbench report r.json -o r.md
    contains "$(cat r.md)" '| – | – | 50.0% | 777 |'
    refuses 'no simulator ran a design that has been routed' plot r.json --figure model
}

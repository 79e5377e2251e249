#!/usr/bin/env bats

load common
load made_up

@test "a file that is cut short, foreign or newer is refused with the cause" {
    made_up a.json .
    head -c 700 a.json >cut.json
    refuses 'the file is cut short' export cut.json
    gzip <a.json | head -c 200 >cut.json.gz
    refuses 'cut.json.gz: gzip is cut short' export cut.json.gz
    : >empty.json
    refuses 'empty.json: is empty' export empty.json
    echo '{"benchmarks": []}' >foreign.json
    refuses 'foreign.json: is not a swbench result file' export foreign.json
    echo '<html>' >page.json
    refuses 'page.json: is not a JSON object' export page.json
    iconv -t UTF-16 a.json >wide.json
    refuses 'UTF-16' export wide.json
    sed '3s/:/;/' a.json >typo.json
    refuses 'typo.json:3: invalid JSON' export typo.json
    made_up newer.json '.schema_version = 3'
    refuses 'newer.json: has schema version 3, and this swbench reads up to 2' export newer.json
    refuses 'Is a directory' export .
    refuses 'binary' export /dev/zero
}

@test "a bad field is named" {
    while IFS='#' read -r filter cause; do
        made_up a.json "$filter"
        refuses "a.json: $cause" export a.json
    done <<'END'
.records[1].cells = -1#records[1]: cells: expected a whole number
.records[1].work_group = 1.5#records[1]: work_group: expected a whole number
.records[0].gcups.median = "40"#records[0]: gcups.median: expected a number
.records[0].gcups = null#records[0]: gcups.median: is missing
.records[0].status = "fine"#records[0]: status: expected one of ok, skipped
.records[0].samples.wall_s = [-1]#records[0]: samples.wall_s: expected times
del(.records[2].device)#records[2]: device.name: is missing
.records[0].run = "other"#records[0]: run: "other" is not among
.runs[0].shard_index = 1#runs[0]: shard_index
END
}

@test "an output named .gz is gzip, and can be resumed" {
    local sweep=(run --backend scalar --db-size 3 --query-length 10 --repeats 1 -o r.json.gz)
    swbench "${sweep[@]}"
    swbench "${sweep[@]}" --resume
    swbench merge r.json.gz -o plain.json
    holds plain.json '[.records[].status] == ["ok"]'
    gunzip <r.json.gz | cmp - plain.json
}

@test "gzip, a byte-order mark, CRLF and a pipe give the clean file's result" {
    made_up a.json .
    swbench export a.json >clean.csv
    gzip --keep a.json
    swbench export a.json.gz | cmp - clean.csv
    swbench export <(printf '\xef\xbb\xbf' && sed 's/$/\r/' a.json) | cmp - clean.csv
}

@test "a decimal comma in the locale changes nothing" {
    make_comma_locale
    local comma=(env -u LC_ALL LOCPATH="$PWD" LC_NUMERIC=comma)
    equals "$("${comma[@]}" printf %.1f 1)" 1,0

    made_up a.json .
    swbench merge a.json -o point.json
    "${comma[@]}" swbench merge a.json -o comma.json
    cmp point.json comma.json
    equals "$("${comma[@]}" swbench export a.json)" "$(swbench export a.json)"
}

@test "what run writes is valid against the schema" {
    local small=(--preset quick --db-size 20 --query-length 30 --repeats 3)
    swbench run "${small[@]}" --backend scalar,simd -o ran.json
    swbench run "${small[@]}" --backend scalar --budget 0.001 --db-size 2000 -o skipped.json || true
    swbench merge ran.json skipped.json "$ROOT/tests/fixtures/results-v1.json" -o all.json
    holds all.json '["ok", "skipped"] - [.records[].status] == []'
    validate ran.json
    validate all.json

    jq '.records[0].status = "crashed"' ran.json >invalid.json
    run -1 validate invalid.json
}

@test "the published results are valid, and agree on every score" {
    swbench merge "$ROOT"/results/*/*.json -o published.json
    validate published.json
    holds published.json '.records | map(select(.status == "ok")) | group_by(.workload_id) |
        all(map(.score_checksum) | unique | length == 1)'
}

@test "the machine's cores are those that the process was given, however its threads are pinned" {
    local small=(--preset ci --backend scalar --repeats 1)
    OMP_PROC_BIND=true swbench run "${small[@]}" -o pinned.json
    holds pinned.json ".runs[0].host.cores == $(env -u OMP_NUM_THREADS nproc)"

    taskset --cpu-list "$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)" \
        swbench run "${small[@]}" -o confined.json
    holds confined.json '.runs[0].host.cores == 1'
}

@test "an earlier release's unfinished run is resumed as it stands, with a note" {
    cp "$ROOT"/tests/release/4e3f6f4/{generated,whole}.json .
    export LD_PRELOAD=$BUILD/tests/mocks/libcpu_name.so ASAN_OPTIONS=verify_asan_link_order=0
    swbench run --preset generated.json -o here.json
    jq --slurpfile here here.json '$here[0] as $here | .records |= .[:5]
        | .runs[0] += {host: $here.runs[0].host, complete: false}
        | .records[].device.driver = $here.records[0].device.driver' whole.json >r.json
    run -0 swbench run --preset generated.json --resume -o r.json
    contains "$output" 'resuming a run of swbench 0.1.0'
    holds r.json '(.records | length) == 12 and (.runs[0].build.commit | startswith("4e3f6f4"))'
}

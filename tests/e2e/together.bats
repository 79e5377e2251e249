#!/usr/bin/env bats
# --together, on made-up GPUs that are slow enough for each to get a share, and that can fail.
# shellcheck disable=SC2154 # bats' `run` sets stderr

load common
load faulty

SEARCH=(--db-size 40 --query-length '10,20,30,40' --all)
RUN=(run --together --backend faulty --db-size 100 --query-length 10 --repeats 3)

setup() {
    enter_scratch
    export SLOW_SEARCHES=1 TWIN_GPU=1
}

alone() {
    swbench search "${SEARCH[@]}" --backend scalar "$@"
}

@test "devices together print what one prints alone" {
    equals "$(swbench search "${SEARCH[@]}" --together --backend faulty,scalar)" "$(alone)"
    local dna=(--match 2 --mismatch -3 --both-strands)
    equals "$(swbench search "${SEARCH[@]}" "${dna[@]}" --together --backend faulty)" "$(alone "${dna[@]}")"
}

@test "a database of fewer subjects than devices is shared too" {
    local one=(search --db-size 1 --query-length 10)
    equals "$(swbench "${one[@]}" --together --backend faulty,scalar)" "$(swbench "${one[@]}" --backend scalar)"
}

@test "a record gives each device's share, and the checksum of one device alone" {
    swbench "${RUN[@]}" -o together.json
    swbench run --backend scalar --db-size 100 --query-length 10 --repeats 2 -o alone.json
    validate together.json
    holds together.json '.records | length == 1 and .[0].backend == "together"'
    holds together.json '.records[0].shares | length == 2 and all(.share > 0) and (map(.share) | add - 1 | fabs < 1e-9)'
    holds together.json '.records[0] | .peak_memory_bytes == null and (.unmeasured.counters | contains("process of its own"))'
    local identity='.records[0] | .workload_id + .score_checksum'
    equals "$(jq "$identity" together.json)" "$(jq "$identity" alone.json)"

    swbench report together.json alone.json -o report.html
    swbench export --format p3 together.json alone.json >p3.csv
    contains "$(<p3.csv)" 'Imaginary GPU + Imaginary GPU'
}

@test "one GPU that two backends reach is used once" {
    run -0 swbench run --together --backend faulty,hilly "${TINY[@]}" --query-length 10 -o r.json
    holds r.json '.records[0].shares | length == 2'
    unset TWIN_GPU
    run -0 swbench run --together --backend faulty,aborting "${TINY[@]}" --query-length 10 -o one.json
    contains "$output" 'only one physical device'
    holds one.json '.records | length == 1 and .[0].shares == null'
}

@test "the others finish the share of a device that crashes, is lost or hangs" {
    for fault in "$CRASH" "$LOST_DEVICE" "$EXIT" "$HANG"; do
        TWIN_GPU=$fault run --separate-stderr -0 swbench search "${SEARCH[@]}" --together --backend faulty
        equals "$output" "$(alone)"
        [[ $fault == "$HANG" ]] || contains "$stderr" 'left the others its share'
    done
    TWIN_GPU=$CRASH swbench "${RUN[@]}" -o r.json
    holds r.json '.records[0] | .status == "ok" and .shares[1].share == 0 and (.fallback | contains("signal 6"))'
}

@test "a device that is far the fastest comes to take each search whole" {
    # It has no room for the database beside its slices.
    DEVICE_SUBJECTS=64 TWIN_GPU=$SLOW swbench run --together --backend faulty --db-size 64 --query-length 10,15 --repeats 5 -o r.json
    # Only a search that was not cut has the device's own timestamps.
    holds r.json '.records[1] | (.shares | map(.share)) == [1, 0] and (.samples.kernel_s | length) == 5'
}

@test "the host overtakes a GPU that is slow, hangs or does not start" {
    unset TWIN_GPU
    run --separate-stderr -0 swbench search --db-size 400 --query-length 10,11,12,13 --together --backend faulty,scalar -v
    contains "$stderr" 'shares 0% + 100%'
    unset SLOW_SEARCHES
    equals "$(HANG_AT_LENGTH=20 swbench search "${SEARCH[@]}" --together --backend faulty,scalar)" "$(alone)"
    equals "$(swbench search "${SEARCH[@]}" --together --backend dead,scalar)" "$(alone)"
    HANG_AT_LENGTH=10 swbench "${RUN[@]}" --backend scalar --timeout 0.5 -o r.json
    holds r.json '.records[0] | .status == "ok" and .shares[1].share > 0.99 and (.fallback | contains("timeout"))'
}

@test "devices that cannot hold all the slices at once take them in turn" {
    DEVICE_SUBJECTS=25 run --separate-stderr -0 swbench search "${SEARCH[@]}" --together --backend faulty
    equals "$output" "$(alone)"
    [[ $stderr != *'left the others'* ]]
    DEVICE_SUBJECTS=60 swbench "${RUN[@]}" -o r.json
    holds r.json '.records[0] | .status == "ok" and .fallback == null'
    DEVICE_SUBJECTS=5 run -1 swbench search "${SEARCH[@]}" --together --backend faulty
    contains "$output" 'the device is full'
}

@test "a single query is shared between a GPU and its host, unless the GPU dwarfs it" {
    unset TWIN_GPU SLOW_SEARCHES
    local one=(search --db-size 3000 --query-length 100 --together --backend 'faulty,scalar' -v)
    run -0 swbench "${one[@]}"
    [[ $output =~ shares\ [1-9][0-9]?%\ \+\ [1-9][0-9]?% ]]
    HUGE_GPU=1 run -0 swbench "${one[@]}"
    [[ $output =~ shares\ (100|0)% ]]
}

@test "a device that gives wrong scores fails the search" {
    TWIN_GPU=$WRONG_SCORES run -1 swbench search "${SEARCH[@]}" --together --backend faulty
    contains "$output" 'wrong scores'
}

@test "when every device fails, so does the search" {
    run -1 swbench search "${SEARCH[@]}" --together --backend dead
    contains "$output" 'signal 6'
    HANG_AT_LENGTH=10 run swbench "${RUN[@]}" --timeout 0.2 -o r.json
    equals "$(statuses r.json)" timeout
}

@test "--together refuses what it cannot share" {
    refuses 'cannot share out the workload bfs' run --together --workload bfs --size 100 --backend faulty
    refuses 'give their settings with --tuning' run --together --work-group 32
}

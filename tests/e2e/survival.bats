# A sweep must outlive its drivers, and its result file must outlive the sweep.
# shellcheck disable=SC2016,SC2154 # jq has variables too, and bats' `run` sets stderr

load common
load faulty

# shellcheck disable=SC2054 # the commas are swbench's
TWO_QUERIES=(--backend faulty --work-group 32,64 --query-length 10,20 "${TINY[@]}")

teardown() {
    [[ -z ${sweep:-} ]] || { kill -KILL "$sweep" && wait "$sweep"; } 2>/dev/null || true
}

# Starts a sweep that saves its first query and hangs in its second; sets `sweep` and `worker`.
start_hanging() {
    HANG_AT_LENGTH=20 swbench-faulty run "${TWO_QUERIES[@]}" -o r.json 2>log 3>&- &
    sweep=$!
    eventually grep -q 'hanging in process' log
    worker=$(sed -n 's/^hanging in process //p' log)
}

is_gone() {
    ! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

@test "each kind of failure gets its status and reason, and the sweep goes on" {
    run --separate-stderr -1 swbench run --backend faulty --query-length 10 "${TINY[@]}" -o r.json \
        --timeout 1 --work-group \
        "32,$CRASH,$HANG,$LOST_DEVICE,$WRONG_SCORES,$WRONG_LATER,$NO_SCORES,$EXIT,$TOO_LARGE,64"
    equals "$(statuses r.json)" 'ok crashed timeout error wrong wrong wrong crashed unsupported ok'
    contains "$stderr" '7 of 10 configurations failed'
    holds r.json '.runs[0].complete and all(.records[]; (.status == "ok") == (.gcups != null))'
    holds r.json '[.records[1:9][].reason] as $reasons
        | ["signal 6", "timeout of 1 s", "device was lost", "the reference gives",
           "changed between repeats", "scored -1", "exited with status 0", "limit is 100"]
        | to_entries | all(.value as $part | $reasons[.key] | contains($part))'
    holds r.json 'all(.records[0, 9]; .samples.wall_s | length == 2)'
    validate r.json
    contains "$output" 'the device was lost'
    [[ $output != *chatter* ]]
}

@test "an unsupported setting is no failure" {
    swbench run --backend faulty --kernel portable --work-group "$TOO_LARGE" --query-length 10 \
        "${TINY[@]}" -o r.json
    swbench run --backend hilly --kernel absent --query-length 10 "${TINY[@]}" -o absent.json
    holds absent.json '[.records[] | .status, .reason] == ["unsupported", "it needs a feature"]'
}

@test "one wrong score outside the sample is blamed on its author, whichever ran first" {
    local large=(--backend faulty --db-size 3000 --query-length 32 --repeats 1 --counters none)
    export WRONG_SUBJECT=1500
    run -1 swbench run "${large[@]}" --work-group "32,$ONE_WRONG_SCORE" -o second.json
    holds second.json '[.records[].status] == ["ok", "wrong"] and
        (.records[1].reason | startswith("subject 1500 "))'
    run -1 swbench run "${large[@]}" --backend scalar --work-group "$ONE_WRONG_SCORE" -o first.json
    holds first.json '[.records[].status] == ["wrong", "ok"] and .records[0].gcups == null and
        (.records[0].reason | contains("the reference agrees with the other"))'
}

@test "a driver that aborts while listing hides no other, and a GPU listed twice runs once" {
    run -0 swbench run --backend aborting,faulty --work-group 32 --query-length 10 "${TINY[@]}" -o r.json
    holds r.json '[.records[] | .backend, .device.id] == ["faulty", "aa11", "aborting", "aa11"]'
    holds r.json '.runs[0].unavailable[0] | .backend == "aborting" and (.reason | contains("signal 6"))'
}

@test "GPUs of one model have the same ordinals in every shard" {
    for shard in 0 1; do
        TWIN_GPU=1 swbench run --backend faulty --work-group 32 --query-length 10 "${TINY[@]}" \
            --shard "$shard/2" -o "$shard.json"
    done
    holds 0.json '[.records[].device | .id, .ordinal] == ["aa11", 1]'
    holds 1.json '[.records[].device | .id, .ordinal] == ["bb22", 2]'
    swbench export --format p3 0.json 1.json >p3.csv
    equals "$(cut -d , -f 2 p3.csv | xargs)" 'platform Imaginary GPU #1 Imaginary GPU #2'
}

@test "a device that never opens is given up after three tries" {
    run -1 swbench run --backend dead,scalar --query-length 10,20 "${TINY[@]}" -o r.json
    equals "$(grep -c 'opening the dead device' <<<"$output")" 3
    holds r.json 'all(.records[]; .status == (if .backend == "dead" then "crashed" else "ok" end))'
}

@test "a device that always hangs cannot hold the sweep up past its budget" {
    HANG_AT_LENGTH=10 run -1 swbench run --backend faulty --work-group "$(seq -s , 20)" \
        --query-length 10 "${TINY[@]}" --timeout 0.1 --budget 0.2 -o r.json
    holds r.json '[.records[].status] | .[0] == "timeout" and .[-1] == "skipped"'
}

@test "a crash in the ceiling probe costs only the ceiling" {
    swbench run --backend faulty --work-group "$CRASH_IN_PROBE" --query-length 10 "${TINY[@]}" -o r.json
    holds r.json '.records[0] | .status == "ok" and .ceiling_share == null and
        (.unmeasured.ceiling_gcups | contains("signal 6"))'
}

@test "a crash in an untimed search fails the configuration" {
    MOCK_NVML=1 LD_LIBRARY_PATH=$BUILD/tests/mocks run -1 swbench run --backend faulty \
        --work-group "$CRASH_AFTER_PROBE" --query-length 10 "${TINY[@]}" -o r.json
    holds r.json '.records[0] | .status == "crashed" and .gcups == null and
        (.reason | startswith("while measuring power") and contains("signal 6"))'
}

@test "a ceiling below the search is not believed" {
    swbench run --backend faulty --work-group "$SLOW_PROBE" --query-length 10 "${TINY[@]}" -o r.json
    holds r.json '.records[0] | .ceiling_gcups == null and (.unmeasured.ceiling_gcups | contains("slower"))'
}

@test "a signal leaves a valid file and no worker, and --resume finishes the rest" {
    for signal in INT TERM KILL; do
        rm -f r.json log
        start_hanging
        # A terminal or a scheduler signals the worker too.
        [[ $signal == KILL ]] || kill "-$signal" "$worker"
        kill "-$signal" "$sweep"
        wait "$sweep" && return 1
        eventually is_gone "$worker"
        holds r.json '(.runs[0].complete | not) and [.records[] | .status, .query_length] == ["ok", 10, "ok", 10]'
        [[ $signal == KILL ]] || contains "$(cat log)" '--resume -o r.json'

        saved=$(jq -c .records r.json)
        swbench run "${TWO_QUERIES[@]}" --resume -o r.json
        equals "$(jq -c '.records[:2]' r.json)" "$saved"
        holds r.json '[.runs[].complete] == [true, true] and [.records[].query_length] == [10, 10, 20, 20]'
        equals "$(ls)" $'log\nr.json'
    done
}

@test "a large file, too, loses no finished batch to kill -9" {
    HANG_AT_LENGTH=20 swbench-faulty run --backend faulty --work-group "$(seq -s , 50)" \
        --query-length "$(seq -s , 5 20)" "${TINY[@]}" -o r.json 2>log 3>&- &
    sweep=$!
    eventually grep -q 'hanging in process' log
    kill -KILL "$sweep"
    wait "$sweep" && return 1
    holds r.json '.records | length == 15 * 50'
}

@test "the bytes that a sweep writes grow as its records do" {
    # A process's counts include those of the children that it has waited for.
    written=$(bash -c 'swbench-faulty run "$@" >/dev/null && sed -n "s/^wchar: //p" /proc/$$/io' - \
        --backend faulty --work-group 32 --query-length "$(seq -s , 60)" "${TINY[@]}" -o r.json)
    holds r.json '[.records[].position] == [range(1; 61)]'
    ((written < 8 * $(wc -c <r.json)))
    equals "$(ls)" r.json
}

@test "a gzip file, too, is whole after kill -9, and is finished by --resume" {
    HANG_AT_LENGTH=20 swbench-faulty run "${TWO_QUERIES[@]}" --query-length 11,12 -o r.json.gz \
        2>log 3>&- &
    sweep=$!
    eventually grep -q 'hanging in process' log
    kill -KILL "$sweep"
    wait "$sweep" && return 1
    gzip --decompress <r.json.gz >killed.json
    holds killed.json '.records | length == 6'
    swbench run "${TWO_QUERIES[@]}" --query-length 11,12 --resume -o r.json.gz
    gzip --decompress <r.json.gz | holds /dev/stdin '.records | length == 8'
    equals "$(echo r.json*)" r.json.gz
}

@test "two runs cannot write one file" {
    start_hanging
    refuses 'another swbench is writing' run "${TWO_QUERIES[@]}" --force -o r.json
    ln -s r.json link.json
    refuses 'another swbench is writing' run "${TWO_QUERIES[@]}" --resume -o link.json
    holds r.json '.records | length == 2'
}

@test "a full disk keeps what was saved" {
    swbench run "${TWO_QUERIES[@]}" -o whole.json
    limited() {
        ulimit -f $(($(wc -c <whole.json) * 4 / 5 / 1024))
        swbench run "${TWO_QUERIES[@]}" -o r.json
    }
    run -1 limited
    contains "$output" 'r.json: cannot write'
    equals "$(statuses r.json)" 'ok ok'
    swbench run "${TWO_QUERIES[@]}" --resume -o r.json
    equals "$(statuses r.json)" 'ok ok ok ok'
}

@test "--resume starts a missing file, leaves a complete one alone and refuses a foreign one" {
    swbench run "${TWO_QUERIES[@]}" --resume -o r.json
    cp r.json before.json
    swbench run "${TWO_QUERIES[@]}" --resume -o r.json
    refuses 'another plan' run "${TWO_QUERIES[@]}" --seed 2 --resume -o r.json
    refuses 'another plan' run "${TWO_QUERIES[@]}" --work-group 128 --resume -o r.json
    refuses 'holds shard 0/1' run "${TWO_QUERIES[@]}" --shard 0/2 --resume -o r.json
    FAKE_DRIVER=2.0 refuses 'another faulty driver' run "${TWO_QUERIES[@]}" --resume -o r.json
    cmp r.json before.json

    jq '.runs[0].host.name = "elsewhere"' before.json >r.json
    refuses 'another machine' run "${TWO_QUERIES[@]}" --resume -o r.json
    jq '.runs[0].build.commit = "0123abc"' before.json >r.json
    refuses 'another build' run "${TWO_QUERIES[@]}" --resume -o r.json
    jq '.runs[0].build.flags = "-O0"' before.json >r.json
    refuses 'another build' run "${TWO_QUERIES[@]}" --resume -o r.json
    jq '.runs[0].host.cores = 9999' before.json >r.json
    refuses 'on 9999 cores' run "${TWO_QUERIES[@]}" --resume -o r.json
}

@test "--resume with a larger budget measures what was skipped, and keeps the rest" {
    swbench run "${TWO_QUERIES[@]}" --budget 50 -o whole.json
    jq '.records[0, 3] += {status: "skipped", reason: "too slow", gcups: null}' whole.json >r.json
    swbench run "${TWO_QUERIES[@]}" --budget 50 --resume -o r.json
    equals "$(statuses r.json)" 'skipped ok ok skipped'
    swbench run "${TWO_QUERIES[@]}" --budget 60 --resume -o r.json
    holds r.json '[.records[] | .status, .query_length, .work_group] ==
        ["ok", 10, 32, "ok", 10, 64, "ok", 20, 32, "ok", 20, 64]'
    equals "$(jq -c '.records[1, 2]' r.json)" "$(jq -c '.records[1, 2]' whole.json)"
}

@test "--resume with a larger --timeout, or none, measures what was skipped" {
    swbench run "${TWO_QUERIES[@]}" --timeout 50 -o whole.json
    jq '.records[0] += {status: "skipped", reason: "too slow to verify", gcups: null}' whole.json >r.json
    swbench run "${TWO_QUERIES[@]}" --timeout 50 --resume -o r.json
    equals "$(statuses r.json)" 'skipped ok ok ok'
    swbench run "${TWO_QUERIES[@]}" --resume -o r.json
    equals "$(statuses r.json)" 'ok ok ok ok'
}

@test "a requeued shard may resume on another node with the same CPU" {
    for shard in 0/1 1/2; do
        swbench run "${TWO_QUERIES[@]}" --shard "$shard" --force -o whole.json
        jq '.runs[0] |= (.host.name = "elsewhere" | .complete = false) | .records = []' whole.json >r.json
        swbench run "${TWO_QUERIES[@]}" --shard "$shard" --resume -o r.json
        equals "$(statuses r.json)" "$(statuses whole.json)"
    done
    jq '.runs[0].host.cpu = "Imaginary CPU"' whole.json >r.json
    refuses 'another machine' run "${TWO_QUERIES[@]}" --shard 1/2 --resume -o r.json
}

@test "scores from before --resume are checked against those after it" {
    local both=(--backend 'faulty,scalar' --work-group 32 --query-length 10 "${TINY[@]}")
    swbench run "${both[@]}" -o whole.json
    jq '.runs[0].complete = false | .records |= .[:1] | .records[0].score_checksum = "0"' whole.json >r.json
    run -1 swbench run "${both[@]}" --resume -o r.json
    equals "$(statuses r.json)" 'wrong ok'
}

@test "search checks the first query, the last, and some between" {
    for length in 11 15 19 22; do
        WRONG_AT_LENGTH=$length run -1 swbench search --backend faulty --db-size 3 \
            --query-length "$(seq -s , 11 22)"
        contains "$output" "wrong scores for query_$length"
    done
}

@test "search prints no scores that the reference refutes" {
    for fault in "$WRONG_SCORES" "$NO_SCORES"; do
        run --separate-stderr -1 swbench search --backend faulty --work-group "$fault" \
            --query-length 10 --db-size 3
        equals "$output" ''
        # shellcheck disable=SC2154 # bats' `run` sets it
        [[ $stderr == *'wrong scores for query_10: subject 1 '* ]]
    done
}

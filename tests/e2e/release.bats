# What the releases offer keeps working: tests/release/README.md. These tests are never edited.
# shellcheck disable=SC2154 # bats' `run` sets output

load common

setup() {
    cp -r "$ROOT"/tests/release/4e3f6f4/. "$BATS_TEST_TMPDIR"
    enter_scratch
    export LD_PRELOAD=$BUILD/tests/mocks/libcpu_name.so ASAN_OPTIONS=verify_asan_link_order=0
}

ids() {
    jq --raw-output '.runs[0].plan_id, (.records[] | [.backend, .workload, .workload_id,
        .database_id, .query_name, .query_length, .cells, .score_checksum, .status] | @tsv)' "$1"
}

# lacks OLD NEW: the places at which NEW does not have OLD's value.
lacks() {
    jq --null-input --compact-output --slurpfile old "$1" --slurpfile new "$2" '$old[0]
        | paths(type != "object" and type != "array") as $path
        | select(getpath($path) != ($new[0] | getpath($path))) | $path'
}

@test 'every flag is still taken' {
    # --help stops swbench once it has read the options before it.
    sed 's/$/ --help/' flags.txt | xargs -L 1 swbench >/dev/null
}

@test 'commands print what they printed: scores, sequences, plans, ids and the names for trackers' {
    while read -r -u 5 name command; do
        rm -f r.json
        eval "$command" | diff -u "expected/$name" -
    done 5<commands.txt
}

@test 'a new result file is of version 1, and has every field' {
    swbench-faulty run --backend faulty --query-length 20 --db-size 5 --repeats 3 -o r.json
    holds r.json '.schema_version == 1 and .records[0].gcups.median > 0'
    jq --raw-output 'paths | map(if type == "number" then "[]" else . end) | join(".")' r.json >now
    equals "$(grep -Fxvf now fields.txt)" ''
}

@test 'the CSV has every column, with its value' {
    swbench export whole.json apis.json gpus.json >now.csv
    /usr/bin/python3 -c 'import csv
then, now = (list(csv.DictReader(open(name))) for name in ("expected/csv", "now.csv"))
assert len(then) == len(now) > 0
for old, new in zip(then, now):
    assert old.items() <= new.items(), old.items() - new.items()'
}

@test 'result files open whole' {
    for name in whole shard-0 gpus apis; do
        swbench merge $name.json -o again.json --force
        equals "$(lacks $name.json again.json)" ''
        swbench report $name.json --format markdown >/dev/null
    done
    swbench plot whole.json --workload 1,2 --figure query-length,threads -o figures
    equals "$(echo figures/*)" \
        'figures/query-length-2.svg figures/query-length.svg figures/threads-2.svg figures/threads.svg'
}

@test 'an unfinished result file is resumed' {
    swbench run --preset generated.json -o here.json
    jq --slurpfile here here.json '$here[0] as $here | .records |= .[:5]
        | .runs[0] += ($here.runs[0] | {host, build, complete: false})
        | .records[].device.driver = $here.records[0].device.driver' whole.json >r.json
    jq '{records}' r.json >before.json
    swbench run --preset generated.json --resume -o r.json
    equals "$(lacks before.json r.json)" ''
    equals "$(ids r.json)" "$(ids whole.json)"
}

@test 'a shard is merged with a new one' {
    swbench run --preset generated.json --shard 1/2 -o shard-1.json
    swbench merge shard-0.json shard-1.json --require-complete -o r.json
    equals "$(ids r.json | sort)" "$(ids whole.json | sort)"
}

@test 'result files are compared with new runs' {
    swbench run --preset generated.json -o r.json
    run -0 swbench compare --threshold 100 whole.json r.json
    [[ $output != *missing* && $output != *added* ]]
    jq '.records[0].score_checksum = "0"' r.json >wrong.json
    run -1 swbench compare --threshold 100 whole.json wrong.json
    contains "$output" '1 scores changed'
}

@test 'a new tuning file is of version 1, and has every field' {
    swbench-faulty tune --backend hilly --kernel portable --query-length 20,80 --db-size 5 -o t.json
    local places='[paths | select(index("ties") | not) | join(".")]'
    holds t.json ".tuning_version == 1 and $(jq --compact-output "$places" tuning.json) - $places == []"
}

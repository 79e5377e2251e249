# The workload of tests/example/ goes through every command, though the harness does not know it.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

SUMS=(--workload vector-sum --size '1000,70001' --device cpu --work-group '32,100' --repeats 3)

swbench() {
    swbench-example "$@"
}

setup_file() {
    swbench run "${SUMS[@]}" -o "$BATS_FILE_TMPDIR/sums.json" >"$BATS_FILE_TMPDIR/table.txt"
}

setup() {
    enter_scratch
    cp "$BATS_FILE_TMPDIR"/{sums.json,table.txt} .
}

@test 'the example is small, and no line of the product knows it' {
    (($(cat "$ROOT"/tests/example/* | wc -l) < 300))
    run -1 grep -rniE 'vector.sum' "$ROOT"/{harness,backends,kernels,workloads,support,plots}
}

@test 'run measures it on scalar, OpenCL and Vulkan, and says which backends cannot' {
    validate sums.json
    holds sums.json '.schema_version == 2 and .runs[0].workloads."vector-sum".seed == 1'
    holds sums.json '.records | map(select(.status == "ok")) | length == 20
        and (map(.backend) | unique) == ["opencl", "scalar", "vulkan"]
        and (group_by(.workload_id) | length == 4 and all(map(.score_checksum) | unique | length == 1))
        and all(.unit == "Gwords/s" and .work == .size and (has("gcups") or has("cells") | not))
        and all(.rate.median * 1e9 * (.samples.wall_s | sort[1]) / .work - 1 | fabs < 1e-6)'
    holds sums.json '[.records[].problem] | unique == ["ramp", "random"]'
    holds sums.json '.records | map(select(.backend == "simd")) | length == 4 and all(.rate == null
        and .status == "unsupported" and .reason == "the simd backend does not run vector-sum")'
    contains "$(cat table.txt)" 'Gwords/s of vector-sum ramp'
    run -1 grep -iE 'gcups|query' table.txt
}

@test 'its options work as flags and in presets, and are refused without it' {
    echo '{"preset_version": 2, "workloads": {"vector-sum": {"problem": "ramp", "size": 4, "bound": 3}}}' >p.json
    equals "$(swbench generate --workload vector-sum --preset p.json | xargs)" '0 1 2 0'
    equals "$(swbench generate --workload vector-sum --preset p.json --bound 2 --size 3 | xargs)" '0 1 0'
    swbench generate --workload all --size 5 --db-size 2 --problem RAMP -o made
    equals "$(echo made/*)" 'made/database.fasta made/queries.fasta made/vector-sum-ramp-5-vector.txt'
    contains "$(swbench run --help)" '--bound N'
    contains "$(swbench devices --backend simd)" 'does not run vector-sum'

    refuses '--bound is for vector-sum' run --bound 5
    refuses '--db-size is for smith-waterman' run --workload vector-sum --db-size 5
    refuses 'is not one of smith-waterman, vector-sum, all' run --workload fft
    refuses "no problem 'grid'; the chosen workloads have random, ramp" run --workload all --problem grid
    refuses 'name a folder' generate --workload vector-sum
}

@test 'tune finds its settings, which run then uses for it alone' {
    swbench tune --workload vector-sum --problem ramp --size 70001,1000 --backend opencl,vulkan \
        --device cpu --work-group 32,128 -o t.json
    holds t.json '.tuning_version == 2 and (.devices | length == 2 and all(.problem == "ramp"
        and (.ranges | map(.max_size) == [8366, null] and all(.work_group | IN(32, 128, null)))))'
    swbench run --workload all --size 50 --db-size 5 --backend vulkan --device cpu --repeats 1 \
        --tuning t.json -o r.json
    holds r.json '[.records[] | [.workload, .is_tuned]] ==
        [["smith-waterman", false], ["vector-sum", true], ["vector-sum", true]]'
}

@test 'plot and report use its unit and its words, and keep it apart from the search' {
    swbench plot sums.json -o figures --keep-data
    for name in best size size-2 work-group heat-map apis; do
        [[ -s figures/$name.svg ]]
    done
    grep -q 'Gwords/s' figures/{size,heat-map}.svg
    swbench report sums.json -o sums.html
    swbench report sums.json -o sums.md
    contains "$(cat sums.md)" 'Vector sum, in Gwords/s: billions of words added a second.'
    run -1 grep -liE 'gcups|quer(y|ies)' figures/* sums.md

    local both=(sums.json "$ROOT/tests/release/4e3f6f4/whole.json")
    run --separate-stderr -0 swbench plot "${both[@]}" --figure size -o all
    equals "$(xargs <<<"$output")" 'all/query-length.svg all/query-length-2.svg all/size-3.svg all/size-4.svg'
    run --separate-stderr -0 swbench plot "${both[@]}" --figure best --workload vector-sum,1 -o some
    equals "$(xargs <<<"$output")" 'some/best-3.svg some/best-4.svg some/best.svg'
    refuses 'one of all, smith-waterman, vector-sum' report "${both[@]}" --workload fft
}

@test 'compare finds a slowdown and a changed answer' {
    jq '.records |= map(select(.status == "ok") | .samples = {wall_s: [1, 1, 1]})' sums.json >base.json
    run -0 swbench compare base.json base.json
    contains "$output" 'base Gwords/s'
    jq '.records[0].rate[] /= 2 | .records[1].score_checksum = "0"' base.json >new.json
    run -1 swbench compare base.json new.json
    contains "$output" 'scalar auto, vector-sum random 1000'
    contains "$output" '1 answers changed, 1 slower, 18 same'
}

@test 'every export takes it, as does a swbench that lacks it' {
    for program in swbench-example "$BUILD/swbench"; do
        $program export --format github-action-benchmark sums.json >tracked.json
        holds tracked.json 'length == 20 and all(.unit == "Gwords/s" and (.name | contains("vector-sum")))'
        $program export --format bencher sums.json | holds /dev/stdin 'length == 20'
        equals "$($program export --format p3 sums.json | grep -c '^vector-sum ra')" 12
        contains "$($program export sums.json | head -n 1)" ',rate_median,'
        contains "$($program report sums.json --format markdown)" 'Gwords/s'
        $program merge sums.json -o again.json --force
        cmp sums.json again.json
    done
}

@test 'a sweep of both workloads is sharded, resumed and merged' {
    local both=(--workload all --size 50 --db-size 5 --backend scalar --repeats 1)
    swbench run "${both[@]}" --shard 0/2 -o 0.json
    swbench run "${both[@]}" --shard 1/2 -o whole.json
    jq '.records = [] | .runs[0].complete = false' whole.json >1.json
    swbench run "${both[@]}" --shard 1/2 --resume -o 1.json
    swbench merge 0.json 1.json --require-complete -o r.json
    validate r.json
    holds r.json '[.records[] | .problem] | sort == [null, "ramp", "random"]'
    contains "$(swbench run "${both[@]}" --dry-run)" $'\t50\t0\t50\tvector-sum\tramp'
}

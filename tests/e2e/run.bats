# shellcheck disable=SC2016,SC2154 # jq has variables too, and bats' `run` sets stderr

load common

SMALL=(--db-size 20 --query-length 30 --counters none)

# plan ARGUMENT...: the plan's lines, without the header.
plan() {
    swbench-faulty run --dry-run "$@" 2>/dev/null | tail -n +2
}

@test "a run records its samples, its arithmetic and what is needed to repeat it" {
    run --separate-stderr -0 swbench run --backend scalar,simd --kernel all --threads 1,2 \
        --db-size 20 --query-length 60,30 --repeats 3 --label 'it'"'"'s "mine"' -o r.json
    holds r.json '.runs[0] | .label == "it'"'"'s \"mine\"" and .complete and .command[1] == "run" and
        .host.cpu and .build.compiler and .method.repeats == 3 and
        (.workload | .seed == 1 and .gap_open == 10 and .matrix_hash and .databases[0].sequences == 20)'
    holds r.json 'all(.records[]; .status == "ok" and .cells == .query_length * .database_residues and
        (.samples.wall_s | length == 3) and .peak_memory_bytes > 0 and .load_s > 0 and
        (.gcups.median * (.samples.wall_s | sort[1]) * 1e9 / .cells - 1 | fabs < 1e-9))'
    holds r.json '.records | group_by(.workload_id) | map(map(.score_checksum) | unique | length) == [1, 1]'
    holds r.json '[.records[] | select(.backend == "scalar") | .threads, .work_group] == [null, null, null, null]'
    holds r.json '[.records[] | select(.backend == "simd") | .threads] | unique == [1, 2]'
    holds r.json 'all(.records[] | select(.backend == "simd"); .isa and
        (.ceiling_share > 0 or (.unmeasured.ceiling_gcups | contains("busy"))))'
    holds r.json 'all(.records[]; . as $record | .counters | length > 0 and
        all(to_entries[]; .value != null or $record.unmeasured[.key]))'
    holds r.json 'all(.records[]; .watts or .unmeasured.watts)'
    contains "$stderr" 'left]'
}

@test "the table's total is total cells over total time" {
    run --separate-stderr -0 swbench run --backend scalar "${SMALL[@]}" --query-length 90 --repeats 2 -o r.json
    total=$(awk '$1 == "portable" { print $NF }' <<<"$output")
    holds r.json "([.records[].cells] | add) / ([.records[] | .cells / .gcups.median] | add) / $total - 1 | fabs < 0.006"
}

@test "without --repeats it samples until the interval is tight, and marks what never settled" {
    swbench run --backend scalar "${SMALL[@]}" --precision 100 -o loose.json
    holds loose.json '.records[0] | .settled and (.samples.wall_s | length >= 6 and length < 200)'
    run -0 swbench run --backend scalar "${SMALL[@]}" --repeats 5 --precision 100 -o few.json
    holds few.json '.records[0].settled == false'
    contains "$output" '~ did not settle'
    swbench-faulty run --backend hilly --work-group 32 --db-size 3 --query-length 10 --budget 1.5 \
        --precision 0.01 --counters none -o tight.json
    holds tight.json '.records[0] | .status == "ok" and (.samples.wall_s | length >= 3 and add < 1.5) and
        .settled == false'
}

@test "settings are sampled in rounds of changing order" {
    LOG_SEARCHES=1 swbench-faulty run --backend faulty "${SMALL[@]}" --work-group 1,2,3 --repeats 4 \
        -o r.json 2>log
    equals "$(sed -n 's/^searching with //p' log | tail -n 12 | xargs)" '1 2 3 3 2 1 2 3 1 1 3 2'
}

@test "a long list of settings is saved in batches, and a mistyped event is pointed out" {
    run -0 swbench-faulty run --backend hilly --db-size 1 --query-length 1 --repeats 1 \
        --work-group "$(seq -s , 128 144)" --lanes 4,5,6 --counters PAPI_TYPO -o r.json
    holds r.json '.records | group_by(.batch) | map(length) == [34, 17]'
    [[ $output == *'Not counted ('*'): PAPI_TYPO'* ]]
}

@test "a GPU's power, clock and throttling reach the record" {
    MOCK_NVML=1 MOCK_GPU_THROTTLED=1 LD_LIBRARY_PATH=$BUILD/tests/mocks \
        run -0 swbench-faulty run --backend faulty "${SMALL[@]}" --work-group 32,64 --repeats 2 \
        --timeout 0.9 -o r.json
    holds r.json 'all(.records[]; .clock_mhz == 1500 and .temperature_c == 61 and .throttled == [0, 1])'
    holds r.json '.records | sort_by(.gcups.median) | (.[0].unmeasured.watts | contains("--energy")) and
        (.[1] | .watts > 0 and (.gcups_per_watt * .watts / .gcups.median - 1 | fabs < 1e-9))'
    contains "$output" 'throttled in 2 configurations'
}

@test "what would overrun the budget is skipped, and each database keeps its own identity" {
    echo '{"preset_version": 1, "workload": {"query_length": 3000, "db_size": 20000},
           "sweep": {"smaller_db_size": 2, "repeats": 1, "budget_s": 5, "backend": "scalar"}}' >two.json
    run -0 swbench run --preset two.json -o r.json
    holds r.json '[.records[].status] == ["ok", "skipped"] and (.records[1].reason | contains("budget of 5 s"))'
    holds r.json '[.records[].database_id] == [.runs[0].workload.databases[].id] and
        ([.records[] | .database_id, .workload_id] | unique | length == 4)'
    contains "$output" '1 skipped'
}

@test "a setting that is too slow does not have a fast one skipped" {
    swbench-faulty run --backend hilly --work-group 1,128 --lanes 4 --db-size 3 --query-length 10 \
        --repeats 200 --budget 7 --counters none -o r.json
    holds r.json '[.records[].status] == ["skipped", "ok"]'
}

@test "under --isa, auto is the best kernel that the instruction set has" {
    [[ $(uname -m) == x86_64 ]] || skip 'only x86 has an instruction set without a tuned kernel'
    swbench run --backend simd --isa sse2 "${SMALL[@]}" --repeats 1 -o r.json
    holds r.json '[.records[] | .status, .kernel, .isa] == ["ok", "portable", "sse2"] and
        .runs[0].method.isa == "sse2"'
    local present=sse2
    for isa in avx2 avx512bw; do
        if grep -qw $isa /proc/cpuinfo; then present="$isa, $present"; fi
    done
    refuses "this CPU's: $present" run --backend simd --isa neon
}

@test "a GPU that the scheduler withholds is recorded as such" {
    MOCK_NVML=1 CUDA_VISIBLE_DEVICES='' swbench-faulty run "${SMALL[@]}" --device cpu --repeats 1 -o r.json
    holds r.json '.runs[0].unavailable | map(select(.is_withheld).backend) == ["faulty", "dead"]'
}

@test "a matrix may come through a pipe" {
    echo '{"preset_version": 1, "workload": {"query_length": 10, "db_size": 4},
           "sweep": {"smaller_db_size": 2, "repeats": 1, "backend": "scalar"}}' >two.json
    swbench run --preset two.json --matrix <(printf 'W C\nW 20 -9\nC -9 30\n') -o r.json
    holds r.json '[.records[].status] == ["ok"]'
}

@test "an empty query is skipped, both strands count twice, and a small workload is flagged" {
    printf '>empty\n>read\nACGTTGCAAC\n' >q.fa
    printf '>reverse\nGTTGCAACGT\n' >db.fa
    run -0 swbench-faulty run --backend faulty --work-group auto --query q.fa --db db.fa --match 2 \
        --both-strands --repeats 1 -o r.json
    holds r.json '[.records[] | .status, .cells] == ["skipped", null, "ok", 200]'
    holds r.json '.records[1] | .underfilled and .work_group == 32 and .is_default.work_group and
        .throttled == null and .unmeasured.throttled and .counter_scope == "host" and
        (.ceiling_share * 50 / .gcups.median - 1 | fabs < 1e-9)'
    contains "$output" 'too small to fill the device'
}

@test "--dry-run prints the plan and writes nothing; an axis applies only where a kernel has it" {
    equals "$(plan --backend faulty,hilly,scalar "${SMALL[@]}" --work-group 64,auto --lanes 2 -o r.json | cut -f 1,3-7)" \
        "$(printf '%s\tportable\t%s\t%s\t-\t-\n' faulty 64 - faulty auto - hilly 64 2 hilly auto 2 scalar - -)"
    equals "$(plan --backend faulty "${SMALL[@]}" --work-group all,64 | cut -f 4 | xargs)" '32 64 128 256'
    equals "$(ls)" ''
}

@test "a preset's sizes run once each, the smallest first" {
    jq -n '{size: [500, 300, 500]} as $sizes | {preset_version: 2, workloads: {
        bfs: ($sizes + {problem: "uniform"}), clean: $sizes, md: ($sizes + {problem: "lists"})}}' >p.json
    equals "$(plan --preset p.json --workload bfs,clean,md --backend scalar | cut -f 9 | xargs)" \
        '300 500 300 500 300 500'
}

@test "a preset may name a backend that the build lacks" {
    echo '{"preset_version": 1, "sweep": {"backend": ["unbuilt", "faulty"], "work_group": [64, "auto"]}}' >p.json
    equals "$(plan --preset p.json "${SMALL[@]}" | cut -f 1,4 | xargs)" 'faulty 64 faulty auto'
}

@test "--device takes a number, a type or part of a name" {
    backends() { plan "${SMALL[@]}" --work-group 32 --device "$1" | cut -f 1 | xargs; }
    equals "$(backends cpu)" scalar
    equals "$(backends HILLS)" hilly
    equals "$(backends gpu)" 'faulty aborting dead hilly'
    equals "$(backends 0)" 'faulty aborting dead hilly scalar'
}

@test "shards cover the plan once and cost about the same" {
    local study=(--preset paper --db-size 20 --backend 'faulty,scalar')
    for shard in 0 1 2; do
        plan "${study[@]}" --shard "$shard/3" >"$shard.tsv"
    done
    equals "$(sort ./?.tsv)" "$(plan "${study[@]}" | sort)"
    awk -F '\t' '{ cells[$1 FILENAME] += $NF; total[$1] += $NF; owner[$1 FILENAME] = $1 }
        END { for (key in cells) if (cells[key] > 0.35 * total[owner[key]]) exit 1 }' ./?.tsv

    swbench run --backend scalar "${SMALL[@]}" --repeats 1 --shard 0/2 -o 0.json
    swbench run --backend scalar "${SMALL[@]}" --repeats 1 --shard 1/2 -o 1.json
    holds <(jq -s . 0.json 1.json) '[.[].runs[] | .shard_index, .shard_count, .complete] == [0, 2, true, 1, 2, true]
        and .[0].runs[0].plan_id == .[1].runs[0].plan_id and ([.[].records[]] | length == 1)'
}

@test "the output is checked first, and never overwritten silently" {
    refuses 'missing/r.json: cannot write' run --preset paper -o missing/r.json
    refuses 'not a regular file' run --preset paper -o .
    echo precious >r.json
    refuses '--force' run --preset paper -o r.json
    refuses 'r.json' run --preset paper --resume -o r.json
    refuses 'is not one of' run --backend metal --force -o r.json
    refuses 'one of the inputs' run --db r.json --force -o ./r.json
    refuses 'one of the inputs' tune --query r.json --force -o r.json
    equals "$(cat r.json)" precious
    swbench run --backend scalar "${SMALL[@]}" --repeats 1 --force -o r.json
    holds r.json '.records | length == 1'

    swbench run --backend scalar "${SMALL[@]}" --repeats 1
    swbench run --backend scalar "${SMALL[@]}" --repeats 1
    equals "$(find . -name 'swbench-*.json' | wc -l)" 2
}

@test "bad flags are refused with the valid choices" {
    refuses 'scalar, simd' run --backend metal
    refuses 'scalar 0 (cpu)' run --backend scalar --device gpu
    refuses 'auto, all, portable' run --backend scalar --kernel fastest
    refuses 'avx2' run --isa avx3
    for size in 0 -4 big 64x; do
        refuses 'auto, all or a number' run --work-group "$size"
    done
    for shard in 2/2 -1/2 1 /2 0/0 0/2x; do
        refuses 'is not I/N' run --shard "$shard"
    done
    refuses 'give it with -o' run --resume
    refuses 'not both' run --resume --force -o r.json
    run -2 swbench-faulty run --backend unbuilt,scalar
    contains "$output" 'this build lacks it'
    equals "$(find . -name '*.json*')" ''
}

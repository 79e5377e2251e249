#!/usr/bin/env bats
# scripts/bench-cpu.sh, on workloads too small to say anything about speed.

bats_require_minimum_version 1.5.0

setup() {
    bench=$BATS_TEST_DIRNAME/../../scripts/bench-cpu.sh
    folder="$BATS_TEST_TMPDIR/my results"
    export REPEATS=1
}

@test "the table's ratio is the result file's" {
    "$BUILD/swbench" devices --json | grep -q sw_striped || skip "built without parasail"
    export PROTEINS=$BATS_TEST_TMPDIR/proteins.fasta
    "$BUILD/swbench" generate --part queries --query-length 30,40,50 >"$PROTEINS"
    run -0 --separate-stderr "$bench" "$BUILD/swbench" "$folder" proteins
    [ "${#lines[@]}" -eq 6 ]
    ratio=$(jq '[.records[] | select(.query_length == 567 and .kernel == "portable")
        | {(.backend): .gcups.median}] | add | .simd / .parasail' "$folder/proteins.json")
    [[ ${lines[3]} == "proteins     567 "*" $(LC_ALL=C printf %.1f "$ratio")x "* ]]
}

@test "the user's options replace the script's, and are not added to them" {
    db=$BATS_TEST_TMPDIR/db.fasta
    "$BUILD/swbench" generate --db-size 2 >"$db"
    run -0 "$bench" "$BUILD/swbench" "$folder" threads -- --preset ci --repeats=2 --label mine \
        --db "$db"
    [[ $output != *warning* ]]
    [ "$(jq -r '.runs[0] | "\(.label) \(.workload.preset)"' "$folder/threads.json")" = "mine ci" ]
}

@test "an unknown part is refused with the choices" {
    run -2 "$bench" "$BUILD/swbench" "$folder" titin
    [[ $output == *"no part named titin; choose from proteins, pair"* ]]
    [ ! -e "$folder" ]
}

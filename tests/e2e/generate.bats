# shellcheck disable=SC2154 # bats' `run` sets output

load common

SMALL=(--db-size 50 --query-length '20,30')

@test "the files give the scores of the generated workload" {
    swbench generate "${SMALL[@]}" --seed 5 -o out
    swbench search --backend scalar --all "${SMALL[@]}" --seed 5 >generated
    swbench search --backend scalar --all --query out/queries.fasta --db out/database.fasta >from-files
    equals "$(wc -l <generated)" 101
    cmp generated from-files
}

@test "the files have the identity of the generated workload" {
    local run=(swbench run --preset ci --backend scalar --repeats 1)
    swbench generate "${SMALL[@]}" -o .
    "${run[@]}" "${SMALL[@]}" -o generated.json
    "${run[@]}" --query queries.fasta --db database.fasta -o files.json
    holds files.json "[.records[].workload_id] | length == 2 and
        . == $(jq '[.records[].workload_id]' generated.json)"
}

@test "standard output gets the database, or the queries" {
    swbench generate "${SMALL[@]}" -o .
    swbench generate "${SMALL[@]}" | cmp - database.fasta
    swbench generate "${SMALL[@]}" --part queries | cmp - queries.fasta
    equals "$(grep '>' queries.fasta)" $'>query_20\n>query_30'
}

@test "a DNA scoring gives DNA" {
    equals "$(swbench generate "${SMALL[@]}" --match 1 | grep -v '>' | tr -d 'ACGT\n')" ''
}

@test "files are replaced only on request" {
    echo mine >queries.fasta
    refuses 'queries.fasta exists; --force' generate "${SMALL[@]}" -o .
    equals "$(cat ./*.fasta)" mine
    swbench generate "${SMALL[@]}" -o . --force
    equals "$(head -1 queries.fasta)" '>query_20'
    refuses 'no/such/folder: No such file' generate "${SMALL[@]}" -o no/such/folder
}

@test "a write that fails leaves no file that looks whole" {
    run -1 bash -c "ulimit -f 8; swbench generate --db-size 50 -o out"
    contains "$output" 'out/database.fasta: cannot write'
    equals "$(ls out)" ''
}

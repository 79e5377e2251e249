# Files and command lines as people have them: the right score, and a word about every guess.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

setup() {
    enter_scratch
    printf '>q\nMKWVTFISLLHEYWCRDPNQ\n' >q.fa
    printf '>d\nACGTTGCAAGGCTTAACCGGT\n' >d.fa
    printf '>a\nMKWVTFISLL\n' >a.fa
    printf '>b\nHEYWCR\n' >b,1.fa
}

# gives 'SUBJECT SCORE...' WARNING ARGUMENT...: a search prints these, and that one warning or none.
gives() {
    run --separate-stderr -0 swbench search --backend scalar --all "${@:3}"
    equals "$(tail -n +2 <<<"$output" | cut -f2,3 | xargs)" "$1"
    contains "$stderr" "$2"
    equals "${#stderr_lines[@]}" $((${#2} > 0))
}

@test "a first record is not lost with its header" {
    printf 'a\nMKWVTFISLL\n>b\nHEYWCR\n' >db.fa
    refuses "db.fa:1: 'a' may belong to a sequence without a header" search --query q.fa --db db.fa
    printf '\xc2\xa0>a\nMKWVTFISLL\n>b\nHEYWCR\n' >db.fa
    gives 'a 52 b 45' '' --query q.fa --db db.fa
    printf '\nMy proteins\nDraft 2\n>b\nHEYWCR\n' >db.fa
    gives 'b 45' 'db.fa:2: skipped 2 lines above the first header' --query q.fa --db db.fa
}

@test "several files are all read, in order" {
    gives 'b 45 a 52 b 45' '' --query q.fa --db b,1.fa --db a.fa --db - < <(cat b,1.fa)
    gives 'q 52 q 45' '' --query a.fa --query b,1.fa --db q.fa
    echo '>none' >empty.fa
    refuses 'empty.fa: it has headers but no residues' search --query q.fa --db a.fa --db empty.fa
    refuses 'd.fa: these sequences are DNA' search --query q.fa --db a.fa --db d.fa
    refuses 'only once' search --query q.fa --db - --db -
    refuses 'one of the inputs' run --db q.fa --db a.fa --force -o a.fa
}

@test "a preset lists files from its folder, and a flag replaces the list" {
    mkdir study
    mv a.fa b,1.fa study
    echo '{"preset_version": 1, "workload": {"query": "../q.fa", "db": ["a.fa", "b,1.fa"],
        "alphabet": "protein", "dots": "stop"}}' >study/mine.json
    gives 'a 52 b 45' '' --preset study/mine.json
    printf '>t\nMKWVTFISLL.HEYWCRDPNQ\n' >t.fa
    gives 't 111' '' --preset study/mine.json --db t.fa
}

@test "a result file names one file as a string, and several as an array" {
    local run=(swbench run --backend scalar --repeats 1 --counters none --energy none --query q.fa)
    "${run[@]}" --db a.fa --db b,1.fa -o two.json
    holds two.json '.runs[0].workload | .query_file == "q.fa" and .database_file == ["a.fa", "b,1.fa"]'
    validate two.json
    cat a.fa b,1.fa | "${run[@]}" --db - -o one.json
    holds two.json ".records[0].workload_id == $(jq .records[0].workload_id one.json)"
}

@test "of any other single value the last counts, with a warning" {
    gives 'a 52' "--matrix takes one value, so 'BLOSUM62' replaces" --query q.fa --db a.fa \
        --matrix PAM30 --matrix BLOSUM62
    gives 'a 52' '' --query q.fa --db a.fa --all --backend scalar
}

@test "dots are skipped with a warning, or read as told" {
    printf '>t\nMKWVTFISLL.HEYWCRDPNQ\n' >t.fa
    gives 't 121' "t.fa:2: dots ('.') were skipped" --query q.fa --db t.fa
    gives 't 121' '' --query q.fa --db t.fa --dots gap
    gives 't 111' '' --query q.fa --db t.fa --dots stop
    printf '>t\nW.W\n' >t.fa
    gives 't 23' '' --query t.fa --db t.fa --dots stop
    gives 't 21' '' --query t.fa --db t.fa --dots unknown
}

@test "a warning comes once, though the queries are read for each database" {
    printf '>t\nMKW.VTF\n' >t.fa
    echo '{"preset_version": 1, "workload": {"db_size": 9}, "sweep": {"smaller_db_size": 3}}' >p.json
    run -0 swbench run --preset p.json --query t.fa --backend scalar --dry-run
    equals "$(grep -c 'dots' <<<"$output")" 1
}

@test "--alphabet settles what a file is, and a doubtful guess is said" {
    printf '>p\nGAGAGAGTGAGAGCGA\n' >peptide.fa
    refuses '--alphabet protein' search --query peptide.fa --db q.fa
    gives 'q 9' '' --query peptide.fa --db q.fa --alphabet protein

    printf '>p\nGTGYCAGCMGCCGYGGTAA\n' >primer.fa
    gives 'q 11' 'primer.fa: scored as protein, but it may be DNA' --query primer.fa --db q.fa
    gives 'q 11' '' --query primer.fa --db q.fa --alphabet protein
    gives 'd 6' '' --query primer.fa --db d.fa --alphabet dna
    gives 'q 2' 'q.fa: it looks like protein' --query primer.fa --db q.fa --alphabet dna
    gives 'b 2' 'b,1.fa: scored as DNA, but it may be protein' --query d.fa --db b,1.fa --match 2

    refuses 'contradicts the scoring (PAM30)' search --query d.fa --db d.fa --alphabet dna --matrix PAM30
    refuses 'which is for DNA' search --query q.fa --db q.fa --alphabet protein --match 1
}

@test "names like PIR's, BLAST's comments, grep's separators and mixed formats are read" {
    printf '>P1;count=7\nMKWVTF\n!note\n@a\nMKWVTFISLL\n+\n!!!!!!!!!!\n--\n@b\nHEYWCR\n+\n------\n>c\nW\n' >db
    gives 'P1;count=7 36 a 52 b 45 c 11' '' --query q.fa --db db
}

@test "a matrix may have a corner label and true minus signs" {
    printf '%s\n' base,A,C,G,T A,5,-4,-4,-4 C,-4,5,-4,-4 G,-4,-4,5,-4 T,-4,-4,-4,5 >m.csv
    gives 'd 105' '' --query d.fa --db d.fa --matrix m.csv
    sed -i 's/-/\xe2\x88\x92/g' m.csv
    printf '>e\nACGTTGCAAGTCTTAACCGGT\n' | cat d.fa - >db.fa
    gives 'd 105 e 96' '' --query d.fa --db db.fa --matrix m.csv
}

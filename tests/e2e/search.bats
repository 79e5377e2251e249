# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

REAL_PROTEINS=/usr/share/doc/mmseqs2/example-data/DB.fasta.gz

setup() {
    enter_scratch
    printf '>q first\nWWWWCCCC\n' >q.fa
    printf '>%s\n%s\n' none PPP gapped WWWWAAACCCC empty '' same WWWWCCCC half WWWW half WWWW >db.fa
    printf '>read\nAAAACCCCAGAG\n' >read.fa
    printf '>%s\n%s\n' changed AAAACTCCAGAG reverse CTCTGGGGTTTT >genes.fa
}

# The scores of a search on the reference backend, on one line.
scores() {
    swbench search --backend scalar --all "$@" | tail -n +2 | cut -f3 | paste -sd' '
}

@test "every score is printed in database order, or the best first" {
    run --separate-stderr -0 swbench search --query q.fa --db db.fa --all
    equals "$output" "$(printf 'query\tsubject\tscore\n' &&
        printf 'q\t%s\t%s\n' none 0 gapped 66 empty 0 same 80 half 44 half 44)"
    equals "$stderr" ''

    run -0 swbench search --query q.fa --db db.fa --backend scalar --top 2
    equals "$output" $'query\tsubject\tscore\nq\tsame\t80\nq\tgapped\t66'
}

@test "the best ten are those of a stable sort of all scores" {
    local search=(swbench search --backend scalar --query-length 8 --db-size 300)
    "${search[@]}" --all | tail -n +2 | sort --stable -k3,3nr >sorted
    equals "$("${search[@]}" | tail -n +2)" "$(head sorted)"
    equals "$("${search[@]}" --top 1000 | tail -n +2)" "$(<sorted)"
}

@test "every scoring option changes the scores" {
    equals "$(scores --query q.fa --db db.fa --gap-open 5)" '0 71 0 80 44 44'
    equals "$(scores --query q.fa --db db.fa --gap-extend 0)" '0 70 0 80 44 44'
    equals "$(scores --query q.fa --db db.fa --matrix pam250)" '0 102 0 116 68 68'
    printf 'W C\nW 20 -9\nC -9 30\n' >own.mat
    equals "$(scores --query q.fa --db db.fa --matrix own.mat)" '0 186 0 200 80 80'

    equals "$(scores --query read.fa --db genes.fa --match 2)" '19 2'
    equals "$(scores --query read.fa --db genes.fa --match 5)" '52 11'
    equals "$(scores --query read.fa --db genes.fa --mismatch -4)" '18 2'
    equals "$(scores --query read.fa --db genes.fa --match 2 --both-strands)" '19 24'
}

@test "options override a preset, whose paths start from its folder" {
    mkdir study
    mv q.fa db.fa study
    echo '{"preset_version": 1, "workload": {"query": "q.fa", "db": "db.fa", "gap_open": 5}}' \
        >study/mine.json
    equals "$(scores --preset study/mine.json)" '0 71 0 80 44 44'
    equals "$(scores --preset study/mine.json --gap-open 0 --gap-extend 0)" '0 80 0 80 44 44'
    equals "$(scores --preset study/mine.json --db-size 3 | wc -w)" 3
}

@test "either file can come from standard input, compressed or not" {
    equals "$(gzip <db.fa | scores --query q.fa --db -)" '0 66 0 80 44 44'
    equals "$(printf '>empty\n>w\nW\n' | scores --query - --db db.fa)" '0 0 0 0 0 0 0 11 0 11 11 11'
}

@test "every backend gives the same scores on real proteins" {
    printf '>q\n%s\n' "$(gzip -dc $REAL_PROTEINS | sed -n 2p | head -c 24)" >q.fa
    for backend in $(swbench devices --json | jq -r '.backends[] | select(.devices != []).name'); do
        swbench search --backend "$backend" --query q.fa --db $REAL_PROTEINS --all >"$backend.tsv"
        cmp scalar.tsv "$backend.tsv"
    done
    equals "$(wc -l <simd.tsv)" 20001
}

@test "a GPU API searches many reads at once, on both strands, for the CPU's scores" {
    swbench generate --match 2 --db-size 40 --seed 3 >genes.fa
    swbench generate --match 2 --part queries --query-length 30,31,45,64,65,90,100 >reads.fa
    local files=(--query reads.fa --db genes.fa --match 2 --both-strands --all)
    swbench search "${files[@]}" --backend scalar >expected.tsv
    run -0 --separate-stderr swbench search "${files[@]}" --backend vulkan --groups 4 --verbose
    equals "$output" "$(<expected.tsv)"
    [[ $stderr != *'4 groups'* ]]
}

@test "the chosen backend, kernel and tunables are the ones that run" {
    run --separate-stderr -0 swbench search --query q.fa --db db.fa -v --backend simd \
        --kernel portable --threads 3
    contains "$stderr" 'q: simd on '
    contains "$stderr" '(portable'
    contains "$stderr" ', 3 threads)'
}

@test "a tuning file sets each query's settings, unless it is for another device" {
    swbench devices --backend simd --json | jq '{tuning_version: 1, devices: [{
        backend: "simd", device: .backends[0].devices[0],
        ranges: [{max_query_length: 20, kernel: "portable", threads: 3},
                 {kernel: "portable", threads: 5}]}]}' >tuning.json
    local search=(search -v --backend simd --query-length '20,21' --db db.fa --tuning tuning.json)
    run --separate-stderr -0 swbench "${search[@]}"
    contains "${stderr_lines[0]}" ', 3 threads)'
    contains "${stderr_lines[1]}" ', 5 threads)'
    refuses '--tuning chooses the kernel' "${search[@]}" --threads 2

    jq '.devices[0].device.name = "Made-up CPU"' tuning.json >other.json
    mv other.json tuning.json
    run --separate-stderr -0 swbench "${search[@]}"
    contains "$stderr" 'made for another device'
}

@test "bad input is refused with its cause" {
    local files=(--query q.fa --db db.fa)
    refuses 'needs --db' search --query q.fa
    refuses 'needs --query' search --db db.fa
    refuses 'lost.fa: No such file' search --query q.fa --db lost.fa
    refuses '.: Is a directory' search --query q.fa --db .
    refuses 'only one of --query and --db' search --query - --db -
    refuses '--top or --all' search "${files[@]}" --top 1 --all
    refuses 'BLOSUM62, BLOSUM80' search "${files[@]}" --matrix BLOSUM63
    refuses 'ci, paper, quick' search "${files[@]}" --preset fast
    refuses 'but not both' search "${files[@]}" --matrix PAM30 --match 1
    refuses 'at least the gap extend cost' search "${files[@]}" --gap-open 1
    refuses '--both-strands is for DNA' search "${files[@]}" --both-strands
    refuses '--query-length is for generated' search "${files[@]}" --query-length 5
    refuses '--db-size is for a generated' search "${files[@]}" --db-size 5
    refuses 'genes.fa: these sequences are DNA' search --query q.fa --db genes.fa
    refuses 'these sequences are protein' search --query read.fa --db $REAL_PROTEINS --match 1
    refuses 'scalar, simd' search "${files[@]}" --backend metal
    refuses '--db-size' search --query q.fa --db-size 200000001
}

@test "a failure to write the scores is an error" {
    run -1 sh -c 'swbench search --backend scalar --query q.fa --db db.fa >/dev/full'
    contains "$output" 'cannot write'
}

@test "a database larger than memory is refused from its start" {
    swbench generate --db-size 15000 >huge.fa
    truncate --size 8T huge.fa
    run -2 swbench search --query q.fa --db huge.fa
    [[ $output == 'swbench: huge.fa: its sequences need over '*' GB of memory, of '*' GB '* ]]
}

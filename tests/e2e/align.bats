# `align`, and the formats, filters and files that it shares with `search`.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

FILES=(--query q.fa --db db.fa)
SEARCH=(search --backend scalar "${FILES[@]}")

setup() {
    enter_scratch
    printf '>q first\nWWWWCCCC\n' >q.fa
    printf '>%s\n%s\n' none PPP gapped WWWWAAACCCC empty '' same WWWWCCCC half WWWW >db.fa
}

# has_properties ALPHABET MODE COMMAND...
has_properties() {
    local alphabet=$1 mode=$2 scoring=(--gap-open 8 --alphabet "$1")
    shift 2
    [[ $alphabet == protein ]] || scoring+=(--both-strands)
    "$ROOT/tests/e2e/alignments.py" draw "$alphabet" "$*"
    for format in scores sam blast6 pairwise; do
        swbench "$@" "${FILES[@]}" "${scoring[@]}" --format $format >out.$format
    done
    "$ROOT/tests/e2e/alignments.py" check "$alphabet" "$mode"
}

@test "each CIGAR gives parasail's score, and all formats show the same alignment" {
    pkg-config --exists parasail-1 || skip 'parasail is not installed'
    for alphabet in dna protein; do
        has_properties $alphabet local search --backend simd --all
        for mode in local global semi-global; do
            has_properties $alphabet $mode align --mode $mode
        done
    done
}

@test "a read on the reverse strand, in each format" {
    printf '>read\nGGAAAACCCCAGAGTTAC\n>lost\nNN\n' >q.fa
    printf '>gene\nATCTCTGGGGTTTTA\n>empty\n' >db.fa
    local search=(swbench "${SEARCH[@]}" --match 2 --gap-open 7 --both-strands --format)
    equals "$("${search[@]}" blast6 | tr '\t' ' ')" 'read gene 100.000 12 0 0 3 14 14 3 1.69e-05 22.9'
    equals "$("${search[@]}" sam | grep -v ^@PG | tr '\t' ' ')" '@HD VN:1.6 SO:unsorted GO:query
@SQ SN:gene LN:15
read 16 gene 3 255 4S12M2S * 0 0 GTAACTCTGGGGTTTTCC * AS:i:24 NM:i:0 ZE:f:1.69e-05 ZB:f:22.9
lost 4 * 0 0 * * 0 0 NN *'
    equals "$("${search[@]}" pairwise)" 'Query= read (length 18)

> gene (length 15)
Score = 24 (22.9 bits), Expect = 1.69e-05, Strand = Minus/Plus
Identities = 12/12 (100%), Gaps = 0/12 (0%)

Query  14  CTCTGGGGTTTT  3
           ||||||||||||
Sbjct   3  CTCTGGGGTTTT  14

Query= lost (length 2)

No alignments'
    equals "$(swbench align "${FILES[@]}" --match 2 --gap-open 7 --both-strands)" \
        "$("${search[@]}" pairwise)"
}

@test "SAM has a read's qualities, on the strand that was aligned" {
    printf '>plain\nCTCTGGGG\n' >q.fa
    printf '@%s\n%s\n+\n%s\n' forward CTCTGG $'@12\r\n345' reverse CCCCAGAG abcdefgh \
        gapped CTC-TGG 1234567 lost NN '+!' >reads.fq
    printf '>gene\nATCTCTGGGGTTTTA\n' >db.fa
    swbench "${SEARCH[@]}" --query reads.fq --query q.fa --match 2 --both-strands -o out.sam
    equals "$(grep -v ^@ out.sam | cut -f 2,10,11 | tr '\t\n' ' ,')" \
        '0 CTCTGGGG *,0 CTCTGG @12345,16 CTCTGGGG hgfedcba,0 CTCTGG *,4 NN +!,0 CTCTGGGG *,'
}

subjects() {
    swbench "$@" | grep -v '^query' | cut -f 2 | xargs
}

@test "filters drop hits in every format, and keep those at the limit" {
    equals "$(subjects "${SEARCH[@]}" --format blast6)" 'same gapped half'
    equals "$(subjects "${SEARCH[@]}" --format blast6 --top 1)" same
    equals "$(subjects "${SEARCH[@]}" --min-score 66)" 'same gapped'
    equals "$(subjects "${SEARCH[@]}" --min-score 67 --all --format blast6)" same
    equals "$(subjects "${SEARCH[@]}" --evalue 1e-6 --all)" 'gapped same'
    equals "$(subjects "${SEARCH[@]}" --evalue 1e-6 --min-score 70)" same
    equals "$(subjects align "${FILES[@]}" --evalue 1e-6 --format blast6)" 'gapped same'
    equals "$(subjects align "${FILES[@]}" --mode global --min-score -24 --format scores)" \
        'gapped empty same half'
    equals "$(swbench "${SEARCH[@]}" --evalue 0)" $'query\tsubject\tscore'
    contains "$(swbench "${SEARCH[@]}" --min-score 81 --format sam)" $'\nq\t4\t*\t'
}

@test "more pairs than one batch keep their order, on any number of threads" {
    local files=(--query-length '5,6,7' --db-size 4200)
    swbench search --backend simd "${files[@]}" --all >scores
    swbench align "${files[@]}" --format scores --threads 3 | cmp - scores
    equals "$(wc -l <scores)" 12601
    swbench search --backend simd "${files[@]}" --all --format sam --threads 1 >all.sam
    swbench align "${files[@]}" --format sam --threads 3 | cmp - all.sam
    equals "$(cut -f 2 all.sam | grep -cx 0)" 3
}

@test "a scoring without published parameters says so, and has no E-values" {
    run --separate-stderr -0 swbench "${SEARCH[@]}" --format blast6 --top 1 --gap-open 30
    contains "$output" $'\tNA\tNA'
    contains "$stderr" 'warning: no E-values or bit scores: '
    contains "$stderr" 'BLOSUM62 with gap costs 30/2; there are some for --gap-open/--gap-extend 10/1'
    refuses 'published for the matrix BLOSUM80' "${SEARCH[@]}" --evalue 1 --matrix BLOSUM80
    refuses '--evalue is for local' align "${FILES[@]}" --mode global --evalue 1
    run --separate-stderr -0 swbench "${SEARCH[@]}" --gap-open 30 --min-score 1
    equals "$stderr" ''
}

@test "names that SAM cannot hold are refused, in that format alone" {
    printf '>half again\nWW\n' >twice.fa
    refuses "several are named 'half'" "${SEARCH[@]}" --db twice.fa --format sam
    swbench "${SEARCH[@]}" --db twice.fa --format blast6
    printf '>*\nWW\n' >star.fa
    refuses "cannot start with '*'" "${SEARCH[@]}" --db star.fa --format sam
    printf '>@SQ\nWW\n' >at.fa
    refuses "rename '@SQ'" "${SEARCH[@]}" --query at.fa --format sam
    printf '>%0255d\nWW\n' 0 >long.fa
    refuses 'longer than 254' "${SEARCH[@]}" --query long.fa --format sam
}

@test "-o writes what would be printed, and replaces a file only when told to" {
    run -0 swbench "${SEARCH[@]}" -o hits.tsv
    equals "$output" ''
    swbench "${SEARCH[@]}" -o - | cmp - hits.tsv
    swbench "${SEARCH[@]}" -o /dev/fd/4 4>&1 | cmp - hits.tsv
    swbench align "${FILES[@]}" -o hits.sam.gz
    gzip -dc hits.sam.gz | cmp - <(swbench align "${FILES[@]}" --format sam)

    refuses 'hits.tsv exists; --force' "${SEARCH[@]}" -o hits.tsv
    swbench "${SEARCH[@]}" --top 1 --force -o hits.tsv
    equals "$(wc -l <hits.tsv)" 2
    touch blank
    swbench "${SEARCH[@]}" --top 1 -o blank
    cmp blank hits.tsv

    refuses 'db.fa is an input' "${SEARCH[@]}" --force -o db.fa
    refuses 'lost/x: cannot write: No such file' "${SEARCH[@]}" -o lost/x
    refuses 'Is a directory' "${SEARCH[@]}" -o .
    refuses 'pipe --format sam to samtools' "${SEARCH[@]}" -o x.bam
    refuses 'writes no such format' "${SEARCH[@]}" -o x.xz
}

limited() {
    ulimit -f 1
    swbench "$@"
}

@test "a failure or a signal keeps the old file, and leaves nothing else" {
    mkdir out
    echo old >out/hits
    run -1 limited align --query-length 50 --db-size 99 --force -o out/hits
    contains "$output" 'out/hits: cannot write: File too large'
    refuses 'scalar, simd' search "${FILES[@]}" --backend metal --force -o out/hits
    run -124 timeout --kill-after 5 0.3 swbench align --query-length 30000 --db-size 20000 \
        --threads 1 --force -o out/hits
    equals "$(cat out/*)" old
    run -1 sh -c 'swbench align --query-length 50 --db-size 99 >/dev/full'
    contains "$output" 'cannot write to standard output'
}

@test "bad usage is refused with its cause" {
    refuses 'align needs --db' align --query q.fa
    refuses 'local, global, semi-global' align "${FILES[@]}" --mode glocal
    refuses 'scores, blast6, sam, pairwise' "${SEARCH[@]}" --format bam
    refuses '--evalue: -1 is not between' "${SEARCH[@]}" --evalue -1
    refuses 'could pass the limit of -2000000000' align --query-length 3000 --db db.fa \
        --mode global --gap-open 1000000 --gap-extend 1000000
    contains "$stderr" ' against none: '
}

@test "long sequences are aligned in little memory" {
    swbench generate --part queries --query-length 30000 --match 2 >long.fa
    # Two bits for each cell would take 225 MB.
    ASAN_OPTIONS=quarantine_size_mb=1 run -0 python3 -c 'import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
sys.exit(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 150_000)' \
        swbench align --query long.fa --db long.fa --match 2 --mode global --format blast6
    contains "$output" $'\t100.000\t30000\t0\t0\t1\t30000\t1\t30000\t'
}

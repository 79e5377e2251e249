#!/bin/bash
# Times whole commands that score reads of 150 bases against 1,000 genes, on one thread: search, and
# then parasail_aligner. It checks that both give the same scores.
#
#     scripts/bench-reads.sh PROGRAM [READS]
set -euo pipefail

program=$(realpath "$1") reads=${2:-10000}
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Each read is a piece of a gene, with one base in fifty drawn again.
awk -v reads="$reads" '
function base() { return substr("ACGT", int(4 * rand()) + 1, 1) }
BEGIN {
    srand(1)
    for (g = 0; g < 1000; g++) {
        for (left = 500 + int(1000 * rand()); left > 0; left--)
            genes[g] = genes[g] base()
        printf ">%d\n%s\n", g, genes[g] >"genes.fasta"
    }
    for (r = 0; r < reads; r++) {
        gene = genes[int(1000 * rand())]
        start = int((length(gene) - 150) * rand())
        read = ""
        for (i = 1; i <= 150; i++)
            read = read (rand() < 0.02 ? base() : substr(gene, start + i, 1))
        printf ">%d\n%s\n", r, read >"reads.fasta"
    }
}'

TIMEFORMAT='%R s, %U s of it computing'
exec 2>&1
printf 'swbench: '
time "$program" search --query reads.fasta --db genes.fasta --match 2 --mismatch -3 --gap-open 5 \
    --gap-extend 2 --backend simd --threads 1 --all >ours.tsv
printf 'parasail_aligner: '
time parasail_aligner -a sw_striped_profile_sat -d -M 2 -X 3 -o 5 -e 2 -x -t 1 -f genes.fasta \
    -q reads.fasta -g theirs.csv <&-
cmp <(tail -n +2 ours.tsv | tr '\t' ,) <(cut -d , -f 1,2,5 theirs.csv)
echo 'The scores are equal.'

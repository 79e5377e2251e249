#!/bin/bash
# Times whole commands that score reads of 150 bases against 1,000 genes: search on the device that it
# chooses and on the CPU, and parasail_aligner on every core. Prints TSV, and fails unless all give
# the same scores.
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

search() {
    "$program" search --query reads.fasta --db genes.fasta --match 2 --mismatch -3 --gap-open 5 \
        --gap-extend 2 "$@"
}

exec 2>&1
search --top 1 >/dev/null # fills the driver's cache
printf 'command\tseconds\n'
TIMEFORMAT=$'search --top 1\t%R'
time search --top 1 >/dev/null
TIMEFORMAT=$'search --all\t%R'
time search --all >ours.tsv
TIMEFORMAT=$'search --all --backend simd\t%R'
time search --all --backend simd >simd.tsv
TIMEFORMAT=$'parasail_aligner\t%R'
time parasail_aligner -a sw_striped_profile_sat -d -M 2 -X 3 -o 5 -e 2 -x -t "$(nproc)" \
    -f genes.fasta -q reads.fasta -g theirs.csv <&-
cmp ours.tsv simd.tsv
cmp <(tail -n +2 ours.tsv | tr '\t' ,) <(cut -d , -f 1,2,5 theirs.csv)

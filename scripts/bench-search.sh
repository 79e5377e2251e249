#!/bin/bash
# Times whole search commands on the paper preset's database as a FASTA file, and prints TSV. A cold
# run starts with empty driver caches.
#
#     scripts/bench-search.sh PROGRAM [OPTION OF SEARCH...]
set -euo pipefail

program=$(realpath "$1")
options=("${@:2}")
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$program" generate --preset paper >database.fasta
"$program" generate --preset paper --part queries >20.fasta
awk '/^>/ { n++ } n > 200500 { exit } n > 200000' database.fasta >500.fasta
export XDG_CACHE_HOME=$scratch/cache CUDA_CACHE_PATH=$scratch/cache/cuda

# measure QUERIES cold|warm
measure() {
    [[ $2 == warm ]] || rm -rf cache
    mkdir -p cache/cuda
    TIMEFORMAT=$1$'\t'$2$'\t%R'
    time "$program" search --query "$1.fasta" --db database.fasta "${options[@]}" >"$1-$2.tsv"
    cmp "$1-cold.tsv" "$1-$2.tsv"
}

exec 2>&1
printf 'queries\tcache\tseconds\n'
for cache in cold warm warm warm; do
    measure 20 $cache
done
for cache in cold warm; do
    measure 500 $cache
done

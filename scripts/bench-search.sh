#!/bin/bash
# Times whole search commands on the paper preset's database as a FASTA file, without and with
# --together, in turns. Prints seconds as TSV, and fails unless all give the same hits. A cold run
# starts with empty driver caches.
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
for length in 144 1000 5478; do
    "$program" generate --preset paper --part queries --query-length $length >one-of-$length.fasta
done
awk '/^>/ { n++ } n > 200500 { exit } n > 200000' database.fasta >500.fasta
export XDG_CACHE_HOME=$scratch/cache CUDA_CACHE_PATH=$scratch/cache/cuda

# seconds QUERIES cold|warm [OPTION]
seconds() {
    [[ $2 == warm ]] || rm -rf cache
    mkdir -p cache/cuda
    TIMEFORMAT=%R
    { time "$program" search --query "$1.fasta" --db database.fasta "${options[@]}" "${@:3}" \
        >hits.tsv 2>&3; } 3>&2 2>time.txt
    [[ -e $1.tsv ]] || cp hits.tsv "$1.tsv"
    cmp hits.tsv "$1.tsv"
    printf '\t%s' "$(<time.txt)"
}

# measure QUERIES CACHE...
measure() {
    for cache in "${@:2}"; do
        printf '%s\t%s' "$1" "$cache"
        seconds "$1" "$cache"
        seconds "$1" "$cache" --together
        echo
    done
}

printf 'queries\tcache\talone\ttogether\n'
for queries in one-of-144 one-of-1000 one-of-5478 20; do
    measure $queries cold warm warm warm warm warm warm warm
done
measure 500 cold warm warm warm

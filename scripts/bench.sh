#!/bin/bash
# Runs a sweep, and leaves its ranking, JSON and figures in a new folder under swbench-results/.
# Usage: bench.sh SWBENCH [RUN_OPTION...]
set -euo pipefail
swbench=$1
shift

mkdir -p swbench-results
folder=swbench-results/$(date +%Y-%m-%d_%H-%M-%S)
mkdir "$folder"

# One failed configuration is no reason to withhold the figures of the others.
status=0
"$swbench" run "$@" --ranking --output "$folder/results.json" | tee "$folder/table.txt" || status=$?
if [[ ! -e $folder/results.json ]]; then
    rm -r "$folder"
    exit "$status"
fi
"$swbench" plot "$folder/results.json" --output "$folder/figures" >"$folder/figures.txt" 2>&1 || {
    status=$?
    cat "$folder/figures.txt" >&2
}
echo "The table, JSON and figures are in $PWD/$folder" >&2
exit "$status"

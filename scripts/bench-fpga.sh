#!/bin/bash
# Prints the figures of docs/fpga.md: the full array on `paper`'s lengths, and a short one with each
# of its ideas switched off in turn. Cycles are counted, so every machine prints the same.
# Usage: bench-fpga.sh SWBENCH SIMULATORS_FOLDER ROUTED_FOLDER
set -euo pipefail

swbench=$1 simulators=$2 routed=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# model TITLE DESIGN RUN_OPTION...
model() {
    LD_LIBRARY_PATH=$simulators/$2 "$swbench" run --preset paper --backend fpga --repeats 1 \
        --counters none --energy none --force -o "$scratch/run.json" "${@:3}" >"$scratch/log" 2>&1 ||
        { cat "$scratch/log" >&2; exit 1; }
    jq --raw-output --arg title "$1" --slurpfile routed "$routed/$2.json" '
        .records[] | select(.model.rate // error("no modelled rate for \($title)"))
        | [$title, .kernel, .size, $routed[0].luts.used, .model.clock_mhz, .model.cycles,
           100 * .model.useful_share, .model.rate] | @tsv' "$scratch/run.json" |
        awk -F '\t' '{ printf "%-22s %-17s %6d %6d %6.1f %9d %7.1f%% %9.2f\n", $1, $2, $3, $4, $5, $6, $7, $8 }'
}

printf '%-22s %-17s %6s %6s %6s %9s %8s %9s\n' '' kernel query LUTs MHz cycles useful 'GCUPS*'
model full full --kernel portable --db-size 2000 --query-length 144,189,1000
for design in small one-buffer one-stage wide-scores; do
    model "$design" "$design" --kernel portable --db-size 2000 --query-length 144
done

dna=(--match 2 --both-strands --kernel all --query-length 144)
"$swbench" generate --match 2 --query-length 500000 --part queries >"$scratch/long.fasta"
model 'small, one long DNA' small "${dna[@]}" --db "$scratch/long.fasta"
model 'small, many short DNA' small "${dna[@]}" --db-size 2000
echo '* Modelled from counted cycles and the routed clock. No board was run.'

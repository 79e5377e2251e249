#!/bin/bash
# Times --together beside each of its devices alone, in turns, and prints the median of each ratio.
#
#     scripts/bench-together.sh PROGRAM DEVICE,DEVICE... [OPTION OF RUN...]
set -euo pipefail

program=$1 devices=$2
shift 2
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT

rate() {
    "$program" run --repeats 3 --counters none --force -o "$scratch/run.json" "$@" >/dev/null 2>&1
    jq '[.records[] | select(.status == "ok") | .rate.median] | max' "$scratch/run.json"
}

for _ in {1..7}; do
    {
        rate "$@" --device "$devices" --together
        for device in ${devices//,/ }; do
            rate "$@" --device "$device"
        done
    } | jq --slurp --compact-output .
done | jq --slurp --raw-output '
    def median(f): map(f) | sort | .[length / 2 | floor] * 100 | round / 100;
    "together: \(median(.[0])) GCUPS, \(median(.[0] / (.[1:] | max))) times the best device, "
    + "\(median(.[0] / (.[1:] | add))) of their sum"'

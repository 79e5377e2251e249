#!/bin/bash
# Runs the whole study on this machine: each workload's `paper` preset on every API, with the best
# kernel, the portable one and the textbook one, until the rates have settled.
set -euo pipefail

if (($# < 2)); then
    echo "Usage: $0 SWBENCH FOLDER [RUN-OPTION...]" >&2
    echo 'Writes a result file for each workload, or for those that WORKLOADS lists with spaces.' >&2
    echo 'Run it again to go on after an interruption.' >&2
    exit 2
fi
program=$1 folder=$2
shift 2

mkdir -p "$folder"
status=0
for workload in ${WORKLOADS:-smith-waterman bfs clean md}; do
    file=$workload kernels=all
    [[ $workload != smith-waterman ]] || file=paper kernels=auto,portable
    "$program" run --preset paper --workload "$workload" --kernel "$kernels" --work-group auto \
        --resume -o "$folder/$file.json" "$@" || status=$?
    ((status < 2)) || break
done
exit "$status"

#!/usr/bin/env bash
# Compares `swbench tune` with an exhaustive sweep: the time that each takes from cold compiler
# caches, and the speed of the two winners, measured again side by side.
#
# Usage: bench-tuner.sh OPTION...
# The options go to both commands. They must choose one device, one database (--db-size or --db)
# and one query length. KERNEL limits the kernels (default: all), and KEEP names a folder in which
# to leave the result files. The sweep reaches past the values that kernels list, unless
# WORK_GROUPS, LANES and ROWS give its axes. It always includes the default.
set -euo pipefail

swbench=${SWBENCH:-swbench}
kernel=${KERNEL:-all}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
files=${KEEP:-$scratch}
mkdir -p "$files"
plain=(--counters none --energy none --budget 1000000 --force)

# cold CACHE COMMAND...: runs it with the drivers' compiler caches in a folder of that name.
cold() {
    local cache=$scratch/$1
    shift
    mkdir -p "$cache"
    XDG_CACHE_HOME=$cache POCL_CACHE_DIR=$cache CUDA_CACHE_PATH=$cache \
        __GL_SHADER_DISK_CACHE_PATH=$cache MESA_SHADER_CACHE_DIR=$cache "$@" >&2
}

start=$(date +%s.%N)
cold tune "$swbench" tune "$@" --kernel "$kernel" --budget 1000000 --force -o "$files/tuning.json"
middle=$(date +%s.%N)
cold sweep "$swbench" run "$@" --kernel "$kernel" --work-group "auto,${WORK_GROUPS:-all,1,2,4,8,16,2048}" \
    --lanes "auto,${LANES:-all,1,2}" --rows "auto,${ROWS:-all,2,4}" --threads all \
    --repeats 6 "${plain[@]}" -o "$files/sweep.json"
end=$(date +%s.%N)

setting='{kernel, work_group, lanes, rows, threads}'
tuned=$(jq -c ".devices[0].ranges[0].measured.winner | $setting" "$files/tuning.json")
best=$(jq -c ".records | max_by(.gcups.median) | $setting" "$files/sweep.json")
mapfile -t both < <(jq -nr --argjson a "$tuned" --argjson b "$best" '$a | keys[] as $key |
    "--\($key | sub("_"; "-"))=\($a[$key] // "auto"),\($b[$key] // "auto")"')
cold sweep "$swbench" run "$@" "${both[@]}" --repeats 30 "${plain[@]}" -o "$files/final.json"

jq -r --argjson tuned "$tuned" --argjson best "$best" \
    --argjson start "$start" --argjson middle "$middle" --argjson finish "$end" \
    --slurpfile tuning "$files/tuning.json" --slurpfile sweep "$files/sweep.json" '
    def gcups($wanted): first(.records[] | select('"$setting"' == $wanted)).gcups.median;
    def rounded: . * 1000 | round / 1000;
    "tune:       \($tuning[0].devices[0].ranges[0].measured.tried) settings in \($middle - $start | round) s, \(gcups($tuned) | rounded) GCUPS with \($tuned)",
    "exhaustive: \($sweep[0].records | length) settings in \($finish - $middle | round) s, \(gcups($best) | rounded) GCUPS with \($best)",
    "tune reached \(gcups($tuned) / gcups($best) | rounded) of the speed in \(($middle - $start) / ($finish - $middle) | rounded) of the time"
    ' "$files/final.json"

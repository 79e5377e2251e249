#!/bin/bash
# Fails on an include that points the wrong way, and on a workload's or a backend's name where none
# belongs.
# docs/architecture.md draws the layers. Run it in the root of the tree.
set -euo pipefail

# From the top down. A file may include from its own layer and from those below it.
layers='harness/main.c harness/commands/ harness/cli/ harness/present/ harness/analysis/
    harness/tune/ harness/sweep/ harness/measure/ harness/worker/ harness/results/ harness/devices/
    harness/probes/ library/ kernels/ backends/ workloads/ support/'
folders=(harness library kernels backends workloads support)
mapfile -t names < <(find workloads -mindepth 2 -name workload.h | cut -d / -f 2)

# own_commands NAME: the commands that solve that workload. They share harness/commands/NAME/.
own_commands() {
    grep -lF ".workload = &$1_workload" harness/commands/*.c | xargs || true
}

check_includes() {
    grep -rnE '^ *# *include "' "${folders[@]}" | awk -F '[:"]' -v layers="$layers" -v names="${names[*]}" '
    function depth(path,    i) {
        for (i = 1; i <= count; i++)
            if (index(path, layer[i]) == 1)
                return i
        return 0
    }
    function workload(path,    parts) {
        split(path, parts, "/")
        return index(" " names " ", " " parts[2] " ") ? parts[2] : ""
    }
    function refuse(why) {
        printf "%s:%d: %s: %s\n", $1, $2, $4, why
    }
    BEGIN { count = split(layers, layer, /[ \n]+/) }
    !depth($1) || !depth($4) { refuse("one of the two is in no layer"); next }
    depth($4) < depth($1) { refuse("this include points upwards") }
    $1 ~ /^backends/ && $4 ~ /^workloads/ { refuse("a backend knows no workload") }
    $1 !~ /^backends/ && $4 ~ /^backends\/.*\// && !($1 ~ /^kernels/ && $4 ~ /^backends\/(gpu\/compute|cpu\/host|fpga\/circuit)\.h/) {
        refuse("this is for that backend alone")
    }
    workload($4) && workload($4) != workload($1) && $1 !~ /^(library|harness\/commands)/ {
        refuse("this is for that workload alone")
    }'
}

# A workload's folder may hold `jargon`, with more words of its own, one on each line.
check_names() {
    for name in "${names[@]}"; do
        { echo "${name//_/.}" && { [[ ! -f workloads/$name/jargon ]] || cat "workloads/$name/jargon"; }; } |
            sed 's/.*/(^|[^[:alnum:].])&([^[:alnum:]]|$)/' |
            { grep -rniEf - --include='*.[ch]' harness || true; } |
            awk -F : -v own=" $(own_commands "$name") " -v name="$name" \
                '!index(own, " " $1 " ") && index($1, "harness/commands/" name "/") != 1 {
                    printf "%s:%d: the harness speaks of %s\n", $1, $2, name
                }'
    done
}

# Help texts and vendors' variables may mention a backend, but no code may single one out.
check_backends() {
    grep -oP '&\K\w+(?=_backend)' backends/registry.c | sed 's/.*/"&"|\\b&_backend\\b/' |
        { grep -rnEf - --include='*.[ch]' harness || true; } |
        awk -F : '{ printf "%s:%d: the harness singles out a backend\n", $1, $2 }'
}

findings=$(check_includes && check_names && check_backends)
[[ -z $findings ]] || {
    echo "$findings" >&2
    exit 1
}

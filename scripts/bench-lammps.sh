#!/bin/bash
# Times `simd` and LAMMPS (-sf opt) in turns, on one thread and from the same start, and prints the
# best of each. LAMMPS runs twice: with lists that it checks, which miss no pair, and as its own
# benchmark does, rebuilding unchecked every 20 steps.
# Usage: bench-lammps.sh SWBENCH [PARTICLES]
set -euo pipefail

swbench=$(realpath "$1")
particles=${2:-32000}
steps=100
rounds=3
command -v lmp >/dev/null || {
    echo 'LAMMPS is missing; scripts/install-packages.sh lammps installs it' >&2
    exit 1
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
system=(--workload md --problem lists --size "$particles" --steps "$steps")
"$swbench" generate "${system[@]}" --part lammps >start.data

# lammps_rate LIST_RULE
lammps_rate() {
    printf '%s\n' 'units lj' 'read_data start.data' 'pair_style lj/cut 2.5' 'pair_coeff 1 1 1 1' \
        'neighbor 0.3 bin' "neigh_modify delay 0 $1" 'fix 1 all nve' "run $steps" >script
    OMP_NUM_THREADS=1 lmp -sf opt -log none -in script |
        awk -v work=$((particles * steps)) '/^Loop time/ { print work / $4 / 1e6 }'
}

# own_rate ARGUMENT...
own_rate() {
    "$swbench" run "${system[@]}" --backend simd --threads 1 --repeats 3 --force -o own.json "$@" \
        >/dev/null 2>&1
    jq '.records[0].rate.median' own.json
}

isas=("")
! grep -qw avx512bw /proc/cpuinfo || isas+=(avx2)
for ((round = 0; round < rounds; round++)); do
    printf 'LAMMPS, checked lists\t%s\n' "$(lammps_rate 'every 1 check yes')"
    printf 'LAMMPS, unchecked lists\t%s\n' "$(lammps_rate 'every 20 check no')"
    for isa in "${isas[@]}"; do
        for bits in 32 64; do
            printf 'simd --float %s%s\t%s\n' "$bits" "${isa:+ --isa $isa}" \
                "$(own_rate --float "$bits" ${isa:+--isa "$isa"})"
        done
    done
done | awk -F '\t' '
    !($2 > 0) { print "no rate for " $1 >"/dev/stderr"; failed = 1; exit 1 }
    !($1 in best) { names[++count] = $1 }
    $2 > best[$1] { best[$1] = $2 }
    END {
        if (failed)
            exit 1
        printf "%-28s %9s %10s %12s\n", "", "Msteps/s", "x checked", "x unchecked"
        for (i = 1; i <= count; i++)
            printf "%-28s %9.2f %10.2f %12.2f\n", names[i], best[names[i]],
                best[names[i]] / best[names[1]], best[names[i]] / best[names[2]]
    }'

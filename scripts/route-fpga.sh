#!/bin/bash
# Synthesizes, places and routes a design for a Lattice ECP5-85F of the slowest speed grade, and
# prints its clock and resources as JSON. Without nextpnr, which came with Debian 13, both tools come
# from a Debian 13 in the build folder; making that takes root.
# Usage: route-fpga.sh BUILD_FOLDER TOP_MODULE 'PARAMETER=VALUE...' SOURCE_HASH SOURCE...
set -euo pipefail

toolkit=$1/toolkits/fpga top=$2 source_hash=$4
read -ra parameters <<<"$3"
shift 4

if command -v yosys >/dev/null && command -v nextpnr-ecp5 >/dev/null; then
    scratch=$(mktemp -d)
    tool() { env --chdir="$scratch" "$@"; }
else
    if [[ ! -x $toolkit/usr/bin/nextpnr-ecp5 ]]; then
        if ((EUID != 0)) || ! command -v debootstrap >/dev/null; then
            echo 'routing needs yosys and nextpnr-ecp5, or root and debootstrap to fetch them' >&2
            exit 1
        fi
        mkdir -p "$toolkit"
        debootstrap --variant=minbase --include=yosys,nextpnr-ecp5 trixie "$toolkit" >&2
    fi
    scratch=$(mktemp -d -p "$toolkit/tmp")
    # Yosys needs /proc. The shell stands between, because a namespace's first process ignores Ctrl-C.
    tool() {
        unshare --map-root-user --pid --kill-child --mount-proc --root="$toolkit" \
            --wd="${scratch#"$toolkit"}" sh -c '"$@"; exit' sh "$@"
    }
fi
trap 'rm -rf "$scratch"' EXIT

cp "$@" "$scratch"
settings=$(printf -- '-set %s ' "${parameters[@]/=/ }")
tool yosys -q -p "read_verilog ${*##*/}; chparam $settings $top; synth_ecp5 -top $top -json net.json" >&2
# The frequency only steers the placer. The one reached is in the report.
tool nextpnr-ecp5 --85k --package CABGA756 --speed 6 --json net.json --freq 150 --timing-allow-fail \
    --seed 1 --report report.json >&2

jq --arg design "$top ${parameters[*]}" --arg source_hash "$source_hash" \
    --arg yosys "$(tool yosys -V)" --arg nextpnr "$(tool nextpnr-ecp5 --version 2>&1)" '{
    design: $design,
    source_hash: $source_hash,
    part: "LFE5U-85F-6BG756",
    yosys: ($yosys | split(" ")[1]),
    nextpnr: ($nextpnr | capture("Version (?<version>[^)]*)").version),
    clock_mhz: ([.fmax[].achieved] | min * 10 | floor / 10),
    luts: .utilization.TRELLIS_COMB,
    flip_flops: .utilization.TRELLIS_FF,
    block_rams: .utilization.DP16KD
}' "$scratch/report.json"

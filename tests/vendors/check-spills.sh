#!/bin/bash
# Compiles the default GPU programs for AMD and Intel GPUs, which need not be present, and prints
# their registers and spills. Fails if one spills.
# Usage: check-spills.sh BUILD_FOLDER
# shellcheck disable=SC2317 # the compilers are called through check
set -euo pipefail
shopt -s inherit_errexit

build=$1
defaults=$build/tests/vendors/defaults
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Each compiler prints lines of: kernel, shape, registers, spills.

# radv FAMILY
radv() {
    local manifests=(/usr/share/vulkan/icd.d/radeon_icd*.json)
    VK_DRIVER_FILES=${manifests[-1]} RADV_FORCE_FAMILY=$1 RADV_DEBUG=shaderstats \
        MESA_SHADER_CACHE_DISABLE=true "$defaults" 2>&1 | awk '
        /^PROGRAM/ { program = $2 " " $3 }
        /^VGPRs:/ { registers = $2 }
        /^Spilled VGPRs:/ { print program, registers, $3 }'
}

# clang_amd PROCESSOR: ROCm's compiler. All but the portable kernel must shuffle.
clang_amd() {
    "$defaults" "$1" "$scratch" | while read -r _ kernel shape option; do
        clang -x cl "$option" -target amdgcn-amd-amdhsa -mcpu="$1" -nogpulib -O3 -S \
            -include "$here/amdgcn.cl" -o "$scratch/listing" "$scratch/$kernel.cl"
        [[ $kernel == portable ]] || grep -q ds_bpermute "$scratch/listing" || {
            echo "$kernel does not shuffle on $1" >&2
            exit 1
        }
        awk -v program="$kernel $shape" '
            /\.vgpr_count:/ { registers = $2 }
            /\.vgpr_spill_count:/ { print program, registers, $2 }' "$scratch/listing"
    done
}

# ocloc_intel DEVICE: the register file has one size, so that is what it shows.
ocloc_intel() {
    "$defaults" "$1" "$scratch" | while read -r _ kernel shape option; do
        local dump=$scratch/$1-$kernel
        IGC_ShaderDumpEnable=1 IGC_DumpToCustomDir=$dump ocloc compile -q -device "$1" \
            -file "$scratch/$kernel.cl" -options "$option" -out_dir "$dump" >&2
        awk -v program="$kernel $shape" '
            match($0, /numGRF=[0-9]+/) { registers = substr($0, RSTART + 7, RLENGTH - 7) }
            /^\/\/\.spill size/ { spills += $3 }
            END { if (registers) print program, registers, spills + 0 }' "$dump"/*.asm
    done
}

row() {
    printf '%-22s %-10s %-22s %9s %6s\n' "$@"
}

status=0

# check LABEL COMPILER ARGUMENT...
check() {
    local label=$1 lines
    shift
    lines=$("$@")
    [[ $lines == *rescoring* ]] || {
        echo "$label: the compiler gave no figures" >&2
        exit 1
    }
    while read -r kernel shape registers spills; do
        row "$label" "$kernel" "$shape" "$registers" "$spills"
        ((spills == 0)) || status=1
    done <<<"$lines"
}

row target kernel work-group/lanes/rows registers spills
check 'RADV navi21' radv navi21
check 'RADV vega10' radv vega10
check 'clang gfx90a' clang_amd gfx90a
check 'clang gfx1030' clang_amd gfx1030
check 'ocloc dg2' ocloc_intel dg2
check 'ocloc tgllp' ocloc_intel tgllp
((status == 0)) || echo 'A default setting spills.' >&2
exit $status

#!/bin/bash
# Compiles every program with NVRTC or hipRTC: in each form that its kernel lists, with placeholders
# for constants, and then as `swbench kernels` writes it for each workload's default kernel. A
# compiler that the machine lacks comes from conda-forge.
# Usage: compile-all.sh BUILD_FOLDER 'ARCHITECTURE...' PROGRAM...
set -euo pipefail

build=$1
read -ra architectures <<<"$2"
shift 2
compile=$build/tests/vendors/compile
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [[ ${architectures[0]} == gfx* ]]; then
    backend=hip toolkit=$build/toolkits/hip packages=(hip-runtime-amd=6.3 rocm-device-libs)
else
    backend=cuda toolkit=$build/toolkits/cuda packages=(cuda-nvrtc)
fi
if ! "$compile" "${architectures[0]}" 2>/dev/null; then
    CONDA_PREFIX=$(realpath -m "$toolkit")
    export CONDA_PREFIX
    [[ -d $CONDA_PREFIX ]] ||
        micromamba create --yes --quiet --prefix "$CONDA_PREFIX" --channel conda-forge "${packages[@]}"
fi

for program; do
    exchanges=$(sed -n 's|^//! exchanges ||p' "$program")
    for exchange in ${exchanges:-local}; do
        {
            echo '#define WORK_GROUP 64'
            echo "#define SHUFFLE $([[ $exchange == shuffle ]] && echo 1 || echo 0)"
            sed -n 's/^CONSTANT([0-9]*, \(.*\), \(.*\)).*/#define \1 \2/p' "$program"
            cat "$program"
        } >"$scratch/$(basename "$(dirname "$(dirname "$program")")")-$(basename "$program" .cu)-$exchange.cu"
    done
done

"$build/swbench" kernels --backend "$backend" --workload all --preset ci --kernel auto \
    --work-group auto -o "$scratch/written" >/dev/null
mapfile -t sources < <(find "$scratch" -name '*.cu' -exec md5sum {} + -o -name '*.hip' -exec md5sum {} + |
    sort | uniq --check-chars=32 | cut -c 35-)
for architecture in "${architectures[@]}"; do
    "$compile" "$architecture" "${sources[@]}"
    echo "$architecture: ${#sources[@]} programs compile"
done

#!/bin/bash
# Compiles for GPUs that need not be present, and runs nothing. AMD and NVIDIA get the whole plug-in.
# Intel's driver compiles SPIR-V once it has the constants, so it gets each kernel's programs as
# `swbench kernels` writes them, which also shows that those compile alone.
# Usage: compile-for-gpus.sh BUILD_FOLDER [VENDOR...]
# shellcheck disable=SC2317 # a function is called by its vendor's name
set -euo pipefail
shopt -s inherit_errexit

build=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# toolkit NAME PACKAGE...: prints its folder.
toolkit() {
    local folder
    folder=$(realpath -m "$build/toolkits/$1")
    [[ -d $folder ]] ||
        micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "${@:2}" >&2
    echo "$folder"
}

# plugin TARGET FLAG...: these targets cannot specialize constants, so their loops stay rolled.
plugin() {
    local folder=$build/sycl/$1
    make --silent "$folder/plugin.so" BUILD="$build" SYCL_FOLDER="$folder" \
        SYCL_PLUGIN="$folder/plugin.so" SYCL_TARGET_FLAGS="-fsycl-targets=$*" 2>&1 |
        { grep -v "loop not unrolled\|option 'image' has been deprecated" || true; }
    echo "$1: the plug-in compiles and links"
}

for_amd() {
    local rocm
    rocm=$(toolkit sycl-amd rocm-device-libs=6.4)
    plugin amd_gpu_gfx90a --rocm-device-lib-path="$rocm/lib/amdgcn/bitcode" -DSUBGROUP_SIZES=64
}

for_nvidia() {
    local cuda
    cuda=$(toolkit sycl-nvidia cuda-version=12.9 cuda-nvcc-tools cuda-nvvm-tools cuda-cudart-dev_linux-64)
    ln -sfn targets/x86_64-linux/include "$cuda/include"
    plugin nvidia_gpu_sm_90 --cuda-path="$cuda" -Wno-unknown-cuda-version -DSUBGROUP_SIZES=32
}

# Debian 12's ocloc crashes on all that DPC++ 2025 writes, so one from Debian's unstable stands in.
# Usage: new_ocloc FOLDER ARGUMENT...
new_ocloc() {
    local root=$build/toolkits/sycl-intel
    if [[ $(ocloc --version 2>/dev/null) =~ ^(2[5-9]|[3-9][0-9])\. ]]; then
        env --chdir="$1" ocloc "${@:2}"
        return
    fi
    [[ -x $root/usr/bin/ocloc ]] ||
        debootstrap --variant=minbase --include=intel-ocloc,libigc2 sid "$root" >/dev/null
    rm -rf "$root/tmp/input"
    cp -r "$1" "$root/tmp/input"
    unshare --map-root-user --root="$root" --wd=/tmp/input ocloc "${@:2}"
}

for_intel() {
    # With no plug-in, a stand-in for an Arc takes the device's place.
    SWBENCH_SYCL_PLUGIN=none "$build/swbench" kernels --backend sycl --workload all \
        --preset ci --kernel all --work-group auto -o "$scratch/written" >/dev/null
    local source name log
    for source in "$scratch"/written/*/*.cpp; do
        name=$(basename "$source" .cpp)
        name=${name#*-}
        mkdir "$scratch/$name" 2>/dev/null || continue
        "${SYCL_CXX:-icpx}" -std=c++20 -O2 -fsycl -fp-model=precise -fPIC -shared "$source" \
            -o "$scratch/$name/program.so" -save-offload-code="$scratch/$name"
        mv "$scratch/$name"/*.spv "$scratch/$name/program"
        log=$(new_ocloc "$scratch/$name" compile -device dg2 -spirv_input -file program 2>&1) || {
            echo "$log" >&2
            exit 1
        }
        echo "dg2: $name compiles$([[ $log != *spill* ]] || echo ', and spills')"
    done
}

(($#)) || set -- intel amd nvidia
for vendor; do
    "for_$vendor"
done

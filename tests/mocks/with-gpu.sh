#!/bin/sh
# Runs a command with an emulated GPU under CUDA (sm_75) or HIP (such as gfx90a, whose waves have
# 64 lanes, or gfx1100, whose have 32). $MOCK_GPU_COUNT is how many there are.
# Usage: with-gpu.sh BUILD_FOLDER ARCHITECTURE COMMAND...
set -eu
mock=$(realpath "$1/tests/mocks/libgpu_runtime.so")
MOCK_GPU=$2
MOCK_GPU_HEADER=$(dirname "$(realpath "$0")")/emulated_gpu.h
# Before version 15, clang has no half precision on x86.
MOCK_GPU_COMPILER=$(command -v clang++-15 || echo clang++)
shift 2

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
case $MOCK_GPU in
gfx*) names='libamdhip64.so.6 libhiprtc.so.6' ;;
*) names='libcuda.so.1 libnvrtc.so.12' ;;
esac
for name in $names; do
    ln -s "$mock" "$folder/$name"
done
export MOCK_GPU MOCK_GPU_HEADER MOCK_GPU_COMPILER
LD_LIBRARY_PATH=$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} "$@"

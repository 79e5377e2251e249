#!/bin/bash
# Runs every suite on the first SYCL device; ONEAPI_DEVICE_SELECTOR names another. Those that
# shuffle run at each sub-group size that the device offers, or at those in $SUBGROUP_SIZES.
# Usage: run-suites.sh BUILD_FOLDER
set -euo pipefail

build=$1
export SWBENCH_SYCL_PLUGIN=$build/libswbench-sycl.so

"$build/tests/sycl/exceptions"
ONEAPI_DEVICE_SELECTOR=nonsense "$build/swbench" devices --backend sycl |
    grep 'unavailable: SYCL cannot list its devices: .'

passed=()
for size in ${SUBGROUP_SIZES:-4 8 16 32 64}; do
    [[ $("$build/tests/sycl/suite" no_test "$size" 2>&1) != *'has no sub-groups of'* ]] || continue
    echo "Sub-groups of $size"
    "$build/tests/sycl/suite" '*' "$size"
    passed+=("$size")
done
[[ ${passed[*]} ]] || {
    echo 'The device offers none of those sub-group sizes.' >&2
    exit 1
}

for workload in bfs clean md; do
    MD_THOROUGH=1 "$build/tests/differential/test_$workload" '*' sycl
done
echo "All passed, with sub-groups of ${passed[*]}."

#!/bin/sh
# Runs a command with DPC++. If that is not on the PATH, it comes from conda-forge with Intel's CPU
# runtime (3.4 GB, under $BUILD/toolkits), which is then the command's only OpenCL driver. Nothing is
# registered with the system.
# Usage: with-sycl.sh COMMAND [ARGUMENT...]
set -eu

if ! command -v "${SYCL_CXX:-icpx}" >/dev/null; then
    toolkit=${BUILD:-build}/toolkits/sycl
    [ -x "$toolkit/bin/icpx" ] ||
        micromamba create --yes --quiet --prefix "$(realpath -m "$toolkit")" --channel conda-forge \
            dpcpp_linux-64=2025.3 intel-opencl-rt
    # Last, so that the toolkit's other programs hide none of the system's.
    PATH=$PATH:$(realpath "$toolkit/bin")
    export OCL_ICD_VENDORS="${OCL_ICD_VENDORS:-$toolkit/etc/OpenCL/vendors}"
fi
exec "$@"

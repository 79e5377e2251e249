#!/bin/bash
# Checks the plug-in with DPC++'s warnings and its own clang-tidy. The system's cannot read SYCL.
# Usage: lint.sh COMPILER_FLAG...
set -euo pipefail

compiler=$(command -v "${SYCL_CXX:-icpx}")
home=$(dirname "$compiler")/..
"$compiler" "$@" -fsycl -fsyntax-only -Wall -Wextra -Wno-missing-field-initializers -Werror \
    backends/sycl/plugin.cpp
# The enumerations are C's, which cannot be given a size.
"$home/bin/compiler/clang-tidy" --quiet --checks=-performance-enum-size \
    backends/sycl/plugin.cpp -- "$@" -isystem "$home/include" -DSYCL_DISABLE_FSYCL_SYCLHPP_WARNING

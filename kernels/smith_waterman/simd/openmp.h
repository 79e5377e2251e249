/* The engine of the simd backend: OpenMP threads, each running these kernels. */
#pragma once

#include "kernels/smith_waterman/simd/search.h"

struct engine openmp_engine(const struct cpu_kernels *kernels, int threads);

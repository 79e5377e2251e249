/* The two designs of search that `search_gpu_solver` chooses between. */
#pragma once

#include "kernels/smith_waterman/solvers.h"

/* search.kernel, in every arithmetic of kernels.h. */
extern const struct solver search_systolic_solver;

/* vectors/. It lists its one kernel only on OpenCL drivers that run on the CPU. */
extern const struct solver search_vectors_solver;

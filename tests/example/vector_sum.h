/* The example workload of docs/extending.md: the sum of a vector of 32-bit words, which wraps. An
 * input's data is the vector, its one task's size is the vector's length, and the answer is a word.
 */
#pragma once

#include "kernels/solver.h"

extern const struct workload vector_sum_workload;
extern const struct solver sum_scalar_solver, sum_gpu_solver;

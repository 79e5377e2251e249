/* The solvers of molecular dynamics, and what they share. */
#pragma once

#include "kernels/solver.h"
#include "workloads/md/workload.h"

extern const struct solver md_scalar_solver, md_simd_solver, md_gpu_solver;

/* The rate of a solver that looks at so many ordered pairs a second, and only at those that
 * interact. */
double rate_of_pairs(const struct simulation *simulation, double pairs_per_s);

/* In place of kernels/registry.c: a browser runs only the GPU solvers. */
#include "kernels/solver.h"

extern const struct solver search_gpu_solver, bfs_gpu_solver, clean_gpu_solver, md_gpu_solver;

static const struct solver *const gpu_solvers[] = {&search_gpu_solver, &bfs_gpu_solver,
                                                   &clean_gpu_solver, &md_gpu_solver, NULL};

const struct solver *const *const solver_lists[] = {gpu_solvers, NULL};

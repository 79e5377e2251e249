/* Linked in place of workloads/registry.c and kernels/registry.c, this makes swbench-example. */
#include "tests/example/vector_sum.h"

extern const struct workload smith_waterman_workload;
extern const struct solver *const smith_waterman_solvers[];

const struct workload *const workloads[] = {&smith_waterman_workload, &vector_sum_workload, NULL};

const struct solver *const *const solver_lists[] = {
    smith_waterman_solvers,
    (const struct solver *const[]){&sum_scalar_solver, &sum_gpu_solver, NULL}, NULL};

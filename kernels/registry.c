#include "kernels/solver.h"

extern const struct solver *const smith_waterman_solvers[];
extern const struct solver *const bfs_solvers[];
extern const struct solver *const clean_solvers[];
extern const struct solver *const md_solvers[];

const struct solver *const *const solver_lists[] = {smith_waterman_solvers, bfs_solvers,
                                                    clean_solvers, md_solvers, NULL};

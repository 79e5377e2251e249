#include "kernels/md/solvers.h"

const struct solver *const md_solvers[] = {&md_scalar_solver, &md_simd_solver, &md_gpu_solver,
                                           NULL};

double rate_of_pairs(const struct simulation *simulation, double pairs_per_s)
{
    const double neighbours = mean_neighbours(&simulation->start, simulation->cutoff);
    return pairs_per_s / fmax(neighbours, 1) / md_workload.unit_work;
}

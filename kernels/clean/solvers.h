/* The solvers of CLEAN, and what they share. */
#pragma once

#include "kernels/solver.h"
#include "workloads/clean/workload.h"

extern const struct solver clean_scalar_solver, clean_simd_solver, clean_gpu_solver;

/* Tells of the iterations that an early end has left undone. */
void report_ending(const struct deconvolution *problem, const struct solution *solution,
                   struct run_report *report);

/* The pixels that an iteration changed, on average. `solution` may be NULL, or have no components:
 * then it is the most that one can change. */
size_t mean_footprint(const struct deconvolution *problem, const struct solution *solution);

/* The rate of a solver whose iterations take this long. */
double rate_of_iteration(const struct deconvolution *problem, double seconds);

/* Rows that start `pitch` pixels apart. */
struct plane {
    float *pixels;
    size_t pitch;
};

static inline struct plane plane_of(const struct image *image)
{
    return (struct plane){image->pixels, image->width};
}

/* Copy as many pixels as `shape` has. All threads of a parallel region call the first. */
void plane_copy_in_team(struct plane to, struct plane from, const struct image *shape);
void plane_copy(struct plane to, struct plane from, const struct image *shape, int threads);

#include "kernels/clean/solvers.h"

#include <string.h>

const struct solver *const clean_solvers[] = {&clean_scalar_solver, &clean_simd_solver,
                                              &clean_gpu_solver, NULL};

/* The search that finds nothing to take counts as an iteration, so there is always some work. */
void report_ending(const struct deconvolution *problem, const struct solution *solution,
                   struct run_report *report)
{
    const uint32_t done = MIN(solution->count + 1, problem->iterations);
    report->work_left = (uint64_t)image_area(&problem->dirty) * (problem->iterations - done);
}

size_t mean_footprint(const struct deconvolution *problem, const struct solution *solution)
{
    if (!solution || solution->count == 0)
        return (size_t)MIN(problem->dirty.width, problem->psf.width) *
               MIN(problem->dirty.height, problem->psf.height);
    size_t pixels = 0;
    for (uint32_t i = 0; i < solution->count; i++) {
        const struct footprint covered = footprint_at(problem, solution->components[i].at);
        pixels += (size_t)(covered.right - covered.left) * (covered.bottom - covered.top);
    }
    return pixels / solution->count;
}

double rate_of_iteration(const struct deconvolution *problem, double seconds)
{
    return (double)image_area(&problem->dirty) / seconds / clean_workload.unit_work;
}

void plane_copy_in_team(struct plane to, struct plane from, const struct image *shape)
{
#pragma omp for schedule(static)
    for (size_t y = 0; y < shape->height; y++)
        memcpy(to.pixels + y * to.pitch, from.pixels + y * from.pitch,
               shape->width * sizeof(float));
}

void plane_copy(struct plane to, struct plane from, const struct image *shape, int threads)
{
#pragma omp parallel num_threads(threads)
    plane_copy_in_team(to, from, shape);
}

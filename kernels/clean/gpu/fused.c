/* The portable kernel's host: it submits a batch of iterations, and only then asks how they went.
 */
#include <string.h>

#include "kernels/clean/gpu/state.h"

enum {
    BATCH_DISPATCHES_MAX = 1024,
    SPLIT_PIXELS = 1 << 30, /* under a second on the slowest of GPUs */
    USUAL_ROWS = 8,
    COLUMN_LOOPS = 5, /* in the kernel's visit_column(), which a driver may not unroll */
};

static const struct compute_program *build(struct cleaner *cleaner, struct shape *shape,
                                           struct error *error)
{
    const struct clean_parameters *layout = &cleaner->parameters;
    const struct program_spec spec = {"kernels/clean/gpu/iteration", .buffer_count = 7,
                                      .constants = {{"ROWS", (int32_t)shape->rows},
                                                    {"PITCH", (int32_t)layout->pitch},
                                                    {"PSF_PITCH", (int32_t)layout->psf_pitch}}};
    return build_for_shape(cleaner->compute, spec, shape, error);
}

static uint32_t tile_count(const struct cleaner *cleaner, struct shape shape)
{
    return DIVIDE_UP(cleaner->parameters.width, shape.work_group) *
           DIVIDE_UP(cleaner->parameters.height, shape.rows);
}

static bool choose_shape(struct cleaner *cleaner, struct shape *shape, struct error *error)
{
    const struct device_info *device = &cleaner->compute->device;
    if (shape->rows == 0)
        shape->rows = USUAL_ROWS;
    if (BAND_ROWS % shape->rows != 0)
        return fail_unsupported(error, "%u rows: they must be a power of two up to %u", shape->rows,
                                BAND_ROWS);
    return build(cleaner, shape, error) &&
           choose_groups(device, shape, tile_count(cleaner, *shape),
                         COLUMN_LOOPS * (shape->rows + 1) + 1, error);
}

/* Batches are equal, and of an even length so that each starts at parity 0. */
static uint32_t batch_dispatches(const struct deconvolution *problem)
{
    const uint32_t all = problem->iterations + 1;
    return ROUND_UP(DIVIDE_UP(all, DIVIDE_UP(all, BATCH_DISPATCHES_MAX)), 2);
}

static bool record(struct cleaner *cleaner, struct error *error)
{
    struct compute *compute = cleaner->compute;
    const struct deconvolution *problem = cleaner->problem;
    const struct compute_program *program = build(cleaner, &cleaner->shape, error);
    if (!program ||
        !compute_reserve(compute, &cleaner->tile_peaks,
                         tile_count(cleaner, cleaner->shape) * sizeof(struct candidate), error) ||
        !compute_reserve(compute, &cleaner->components,
                         problem->iterations * sizeof(struct component), error))
        return false;

    const struct view bindings[] = {{&cleaner->psf, 0},         {&cleaner->window, 0},
                                    {&cleaner->residual, 0},    {&cleaner->tile_peaks, 0},
                                    {&cleaner->group_peaks, 0}, {&cleaner->progress, 0},
                                    {&cleaner->components, 0}};
    struct clean_parameters parameters = cleaner->parameters;
    const size_t split_every = DIVIDE_UP(SPLIT_PIXELS, image_area(&problem->dirty));
    for (uint32_t i = 0; i < batch_dispatches(problem); i++) {
        parameters.parity = i % 2;
        recording_dispatch(&cleaner->iterations, program, parameters.groups, bindings, &parameters);
        if ((i + 1) % split_every == 0)
            recording_split(&cleaner->iterations);
    }
    return true;
}

static bool iterate(struct cleaner *cleaner, struct solution *solution, double *device_s,
                    struct error *error)
{
    struct compute *compute = cleaner->compute;
    const struct deconvolution *problem = cleaner->problem;
    uint32_t searches = 0;
    for (uint32_t dispatched = 0; searches == dispatched && searches <= problem->iterations;
         dispatched += batch_dispatches(problem)) {
        double batch_s;
        const uint32_t *progress = compute_run(compute, &cleaner->iterations, &batch_s, error)
                                       ? compute_read(compute, (struct view){&cleaner->progress, 0},
                                                      sizeof searches, error)
                                       : NULL;
        if (!progress)
            return false;
        searches = *progress;
        *device_s += batch_s;
    }
    if (searches == 0 || searches - 1 > problem->iterations)
        return fail(error, "the device counted %u searches in %u iterations", searches,
                    problem->iterations);

    solution->count = searches - 1;
    const size_t bytes = solution->count * sizeof(struct component);
    const void *taken = compute_read(compute, (struct view){&cleaner->components, 0}, bytes, error);
    return taken && memcpy(solution->components, taken, bytes);
}

const struct method fused_method = {choose_shape, record, iterate};

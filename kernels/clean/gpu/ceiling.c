/* What memory allows: dispatches that only subtract, from as many pixels as an iteration changes.
 */
#include "kernels/clean/gpu/state.h"

enum {
    WORK_GROUP = 256,
    PIXELS_EACH = 8,
    ROUNDS = 4,
    ROUND_PIXELS_PER_LANE = 1 << 13, /* a few milliseconds, on any device */
    PASSES_MAX = 500,
};

struct stream_parameters {
    uint32_t first_group, group_step;
    float flux;
};

static bool time_rounds(struct compute *compute, struct recording *recording, double *least_s,
                        struct error *error)
{
    *least_s = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const double start_s = now_s();
        double device_s;
        if (!compute_run(compute, recording, &device_s, error))
            return false;
        *least_s = fmin(*least_s, device_s > 0 ? device_s : now_s() - start_s);
    }
    return true;
}

bool measure_stream(void *state, double *rate, struct error *error)
{
    struct cleaner *cleaner = state;
    struct compute *compute = cleaner->compute;
    struct program_spec spec = {"kernels/clean/gpu/stream", .work_group = WORK_GROUP,
                                .constants = {{"PIXELS_EACH", PIXELS_EACH}}, .buffer_count = 2,
                                .parameter_bytes = sizeof(struct stream_parameters)};
    const struct compute_program *program = compute_build_fitted(compute, &spec, error);
    if (!program)
        return false;
    const size_t group_pixels = (size_t)spec.work_group * PIXELS_EACH;
    const uint32_t groups =
        (uint32_t)MIN(cleaner->footprint / group_pixels, compute->device.max_work_groups);
    if (groups == 0)
        return fail_unsupported(error,
                                "an iteration changes too few pixels to measure a bandwidth");

    const size_t pixels = groups * group_pixels;
    const size_t wanted = (size_t)ROUND_PIXELS_PER_LANE * compute->device.resident_lanes / pixels;
    const size_t passes = ROUND_UP(MAX(MIN(wanted, PASSES_MAX), 1), 2);
    const struct view bindings[] = {{&cleaner->psf, 0}, {&cleaner->residual, 0}};
    const struct stream_parameters ways[] = {{0, 1, 1}, {groups - 1, UINT32_MAX, -1}};
    struct recording recording = {0};
    for (size_t pass = 0; pass < passes; pass++)
        recording_dispatch(&recording, program, groups, bindings, &ways[pass % 2]);

    double least_s;
    const bool ok = time_rounds(compute, &recording, &least_s, error);
    recording_free(compute, &recording);
    const double pixel_s = least_s / (double)(passes * pixels);
    *rate = rate_of_iteration(cleaner->problem, pixel_s * (double)cleaner->footprint);
    return ok;
}

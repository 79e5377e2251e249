/* Times ceiling.kernel in the configured kernel's arithmetic. */
#include <math.h>

#include "kernels/smith_waterman/gpu/state.h"
#include "support/basics.h"

enum {
    WAVES = 8, /* of work-groups, so that the last one's idle units hardly count */
    TRIALS = 3,
};

static const double LONG_ENOUGH_S = 0.02;

struct probe {
    const struct gpu_state *gpu;
    const struct compute_program *program;
    struct recording recording;
    struct compute_buffer sink;
    uint32_t work_groups;
    struct gpu_probe parameters;
};

static bool time_probe(struct probe *probe, double *seconds, struct error *error)
{
    recording_clear(&probe->recording);
    recording_dispatch(&probe->recording, probe->program, probe->work_groups,
                       &(struct view){&probe->sink, 0}, &probe->parameters);
    const double start_s = now_s();
    if (!compute_run(probe->gpu->compute, &probe->recording, seconds, error))
        return false;
    if (!(*seconds > 0))
        *seconds = now_s() - start_s;
    return true;
}

/* Lengthens the probe until it can be timed, and then gives the best of a few runs. */
static bool best_time(struct probe *probe, double *best_s, struct error *error)
{
    *best_s = INFINITY;
    for (int trial = 0; trial < TRIALS;) {
        double seconds;
        if (!time_probe(probe, &seconds, error))
            return false;
        if (seconds < LONG_ENOUGH_S &&
            2 * probe->parameters.turns <= probe->gpu->max_segment_steps) {
            probe->parameters.turns *= 2;
            *best_s = INFINITY;
            trial = 0;
        } else {
            *best_s = fmin(*best_s, seconds);
            trial++;
        }
    }
    return true;
}

bool gpu_measure_ceiling(void *state, double *gcups, struct error *error)
{
    struct gpu_state *gpu = state;
    const struct device_info *limits = &gpu->compute->device;

    /* One shape whatever the search's is: a ceiling belongs to the device and the arithmetic. */
    const struct gpu_kernel *kernel = gpu->first.shape.kernel;
    const struct shape shape = {kernel, 128, .lanes = 1, .rows = limits->is_software ? 8 : 16};
    struct program_spec spec = ceiling_program(&shape, gpu->scoring);
    const struct compute_program *program = compute_build_fitted(gpu->compute, &spec, error);
    if (!program)
        return false;

    const uint32_t scores = kernel->scores_per_word == 2
                                ? kernel->encode(-1) | kernel->encode(-2) << 16
                                : kernel->encode(-1);
    struct probe probe = {
        .gpu = gpu,
        .program = program,
        .work_groups = MIN(WAVES * DIVIDE_UP(limits->resident_lanes, spec.work_group),
                           limits->max_work_groups),
        .parameters = {.turns = 16, scores, scores, FIRST_HALF, SECOND_HALF},
    };
    const size_t invocations = (size_t)probe.work_groups * spec.work_group;
    double seconds;
    const bool ok =
        compute_reserve(gpu->compute, &probe.sink, invocations * sizeof scores, error) &&
        best_time(&probe, &seconds, error);
    recording_free(gpu->compute, &probe.recording);
    compute_release(gpu->compute, &probe.sink);
    if (ok)
        *gcups = (double)invocations * probe.parameters.turns * STEP_COLUMNS * shape.rows *
                 kernel->subjects / seconds / 1e9;
    return ok;
}

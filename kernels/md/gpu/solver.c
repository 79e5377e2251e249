/* Molecular dynamics under any GPU API. The particles stay on the device from the first step to the
 * last. */
#include <stdlib.h>
#include <string.h>

#include "kernels/md/gpu/state.h"
#include "support/memory.h"

enum {
    LANES_OFFERED_MAX = 64
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    struct kernel_info *portable =
        kernel_add(kernels, "portable", "lanes share a particle; lists from fine cells");
    for (int i = 0; 1 << i <= LANES_OFFERED_MAX; i++)
        portable->choices[TUNABLE_LANES][i] = 1 << i;
    for (int i = 0; i < GRID_ROWS_MAX; i++)
        portable->choices[TUNABLE_ROWS][i] = i + 1;
    kernel_offer_work_groups(portable, device);
    kernel_offer_work_groups(
        kernel_add(kernels, "naive",
                   "an invocation a particle; lists from cells as wide as the reach"),
        device);
}

static void close_solver(void *state)
{
    struct simulator *simulator = state;
    free_runs(simulator);
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++)
        compute_release(simulator->compute, &simulator->buffers[buffer]);
    free(simulator);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    struct compute *compute = device;
    if (simulation_of(input)->is_double && !(compute->device.features & FEATURE_FP64)) {
        error_set(error, ERROR_UNSUPPORTED, "the device has no double precision; use --float 32");
        return NULL;
    }
    struct simulator *simulator = allocate(1, sizeof *simulator, error);
    if (!simulator)
        return NULL;
    simulator->compute = compute;
    simulator->simulation = simulation_of(input);
    if (upload_start(simulator, error))
        return simulator;
    close_solver(simulator);
    return NULL;
}

static bool arrange(struct simulator *simulator, struct arrangement arrangement,
                    const struct compute_program *program, struct error *error)
{
    simulator->arrangement = arrangement;
    simulator->program = program;
    simulator->groups =
        DIVIDE_UP(simulator->simulation->start.count, arrangement.work_group / arrangement.lanes);
    if (lay_out_buffers(simulator, error) && prepare_runs(simulator, error))
        return true;
    simulator->arrangement = (struct arrangement){0};
    return false;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)task;
    struct simulator *simulator = state;
    int *tunables = settings->tunables;
    struct arrangement arrangement = {(uint32_t)tunables[TUNABLE_WORK_GROUP],
                                      (uint32_t)tunables[TUNABLE_LANES],
                                      (uint32_t)tunables[TUNABLE_ROWS]};
    bool is_naive;
    if (!settings_choose_form(settings, &is_naive, error))
        return false;
    const struct compute_program *program =
        settle_arrangement(simulator, &arrangement, is_naive, error);
    if (!program)
        return false;
    settings->isa[0] = '\0';
    memset(settings->tunables, 0, sizeof settings->tunables);
    tunables[TUNABLE_WORK_GROUP] = (int)arrangement.work_group;
    tunables[TUNABLE_LANES] = is_naive ? 0 : (int)arrangement.lanes;
    tunables[TUNABLE_ROWS] = is_naive ? 0 : (int)arrangement.rows;
    return memcmp(&arrangement, &simulator->arrangement, sizeof arrangement) == 0 ||
           arrange(simulator, arrangement, program, error);
}

const struct solver md_gpu_solver = {
    .workload = "md",
    .family = FAMILY_GPU,
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .reset = restart_simulator,
    .run = run_simulator,
    .measure_ceiling = measure_pairs,
    .close = close_solver,
};

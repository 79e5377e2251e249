/* Molecular dynamics on the CPU: `scalar` is the plain engine on one thread. */
#include <stdlib.h>

#include "kernels/md/cpu/ensemble.h"
#include "kernels/threads.h"
#include "support/memory.h"

enum {
    PROBE_PARTICLES = 1024, /* they stay in the nearest cache */
    PROBE_PASSES = 16,
    PROBE_ROUNDS = 10,
};

static void list_scalar_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    (void)device;
    kernel_add(kernels, "portable", "Verlet lists, a pair at a time");
}

static void list_simd_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    isa_offer(kernel_add(kernels, "portable", "a particle against a vector of its neighbours"),
              ISA_BASELINE);
    kernel_add(kernels, "naive", "Verlet lists, a pair at a time");
    for (int i = 0; i < kernels->count; i++)
        threads_offer(&kernels->items[i], device);
}

static void close_solver(void *state)
{
    ensemble_free(state);
    free(state);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    (void)device;
    struct ensemble *ensemble = allocate(1, sizeof *ensemble, error);
    if (!ensemble || ensemble_create(ensemble, simulation_of(input), error))
        return ensemble;
    close_solver(ensemble);
    return NULL;
}

static bool configure_scalar(void *state, const struct task *task, struct settings *settings,
                             struct error *error)
{
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        settings->tunables[tunable] = 0;
    return settings_choose_only_kernel(settings, "portable", error) &&
           ensemble_configure(state, plain_engine(simulation_of(task->input)->is_double), 1, error);
}

static bool configure_simd(void *state, const struct task *task, struct settings *settings,
                           struct error *error)
{
    struct ensemble *ensemble = state;
    const bool is_double = simulation_of(task->input)->is_double;
    bool is_naive;
    enum isa isa;
    if (!settings_choose_form(settings, &is_naive, error) || !isa_choose(settings, &isa, error) ||
        !threads_choose(settings, error))
        return false;
    const struct engine *engine =
        is_naive ? plain_engine(is_double) : vector_engine(is_double, isa);
    if (!engine)
        return fail_unsupported(error, "this CPU has no fused multiply-add; use --isa sse2");
    if (is_naive)
        settings->isa[0] = '\0';
    return ensemble_configure(ensemble, engine, settings->tunables[TUNABLE_THREADS], error);
}

static bool reset(void *state, struct error *error)
{
    (void)error;
    ensemble_restart(state);
    return true;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    struct ensemble *ensemble = state;
    const struct outcome outcome = outcome_of(simulation_of(task->input), answer);
    report->underfilled = ensemble->block_count < (size_t)ensemble->threads;
    return ensemble_run(ensemble, &outcome, report, error);
}

/* Each thread finds the forces on a block of its own, from the first particles. Each pair
 * counts for both its ends, as if the reaction cost nothing. */
static bool measure_ceiling(void *state, double *rate, struct error *error)
{
    (void)error;
    struct ensemble *ensemble = state;
    ensemble_restart(ensemble);
    struct simulation few = *ensemble->scene.simulation;
    few.cutoff = INFINITY;
    few.start.count = MIN(few.start.count, PROBE_PARTICLES);
    struct ensemble probe = *ensemble;
    probe.scene.simulation = &few;
    probe.block_count = MIN(probe.block_count, (size_t)probe.threads);

    double least_s = INFINITY;
    for (int round = 0; round < PROBE_ROUNDS; round++) {
        const double start_s = now_s();
        FOR_EACH_BLOCK (&probe) {
            const uint32_t first = block->first / probe.engine->lanes;
            struct block alone = {block->first, block->end, .domain = {first, first}};
            for (int pass = 0; pass < PROBE_PASSES; pass++)
                probe.engine->pull(&probe.scene, &alone, false);
        }
        least_s = fmin(least_s, now_s() - start_s);
    }
    const double skipped = MIN(few.start.count, BLOCK_PARTICLES) / 2.0; /* earlier in its block */
    const double pairs = 2 * (few.start.count - skipped) * probe.blocks[probe.block_count - 1].end;
    *rate = rate_of_pairs(ensemble->scene.simulation, PROBE_PASSES * pairs / least_s);
    return true;
}

const struct solver md_scalar_solver = {
    .workload = "md",
    .family = "scalar",
    .list_kernels = list_scalar_kernels,
    .load = load,
    .configure = configure_scalar,
    .reset = reset,
    .run = run,
    .close = close_solver,
};

const struct solver md_simd_solver = {
    .workload = "md",
    .family = "simd",
    .list_kernels = list_simd_kernels,
    .load = load,
    .configure = configure_simd,
    .reset = reset,
    .run = run,
    .measure_ceiling = measure_ceiling,
    .close = close_solver,
};

/* The CPU at its fastest: OpenMP threads, each running the vector kernels of kernels.h. */
#include <stdlib.h>

#include "kernels/smith_waterman/simd/openmp.h"
#include "kernels/smith_waterman/simd/query.h"
#include "kernels/smith_waterman/simd/targets.h"
#include "kernels/smith_waterman/solvers.h"
#include "kernels/threads.h"
#include "support/memory.h"

enum {
    SPIN_TURNS = 1 << 13, /* tens of microseconds */
    SPIN_ROUNDS = 40,     /* many and short, so that one of them runs undisturbed */
};
static const double SPIN_ROUND_S = 0.002;

static void add_kernel(struct kernel_list *kernels, const struct device_info *device,
                       const char *name, const char *summary)
{
    struct kernel_info *kernel = kernel_add(kernels, name, summary);
    threads_offer(kernel, device);
    struct settings settings = {0};
    struct error error;
    target_list_isas(kernel);
    SET_TEXT(settings.kernel, "%s", name);
    if (target_choose(&settings, &error))
        SET_TEXT(kernel->summary, "%s, on %s", summary, settings.isa);
    else
        SET_TEXT(kernel->unavailable, "%s", error.message);
}

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    add_kernel(kernels, device, "tuned", "8-bit lanes through intrinsics");
    add_kernel(kernels, device, "portable", "8-bit lanes through #pragma omp simd");
}

static void simd_close(void *state)
{
    searcher_free(state);
    free(state);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    (void)device;
    const struct search *search = input->data;
    struct searcher *searcher = allocate(1, sizeof *searcher, error);
    if (!searcher || searcher_load(searcher, &search->database, &search->scoring, error))
        return searcher;
    simd_close(searcher);
    return NULL;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)task;
    struct searcher *searcher = state;
    const struct cpu_kernels *kernels = target_choose(settings, error);
    if (!kernels || !threads_choose(settings, error))
        return false;
    searcher->engine = openmp_engine(kernels, settings->tunables[TUNABLE_THREADS]);
    if (!batch_fits(searcher->scoring, WIDTH_8))
        SET_TEXT(settings->fallback, "the costs do not fit 8-bit lanes, so wider ones are used");
    return true;
}

static bool search_strand(void *state, struct sequence query, int32_t *scores,
                          struct run_report *report, struct error *error)
{
    struct searcher *searcher = state;
    size_t rescored = 0;
    const bool ok = searcher_run(searcher, query, scores, &rescored, error);
    report->tallies[TALLY_RESCORED] += (double)rescored;
    report->underfilled = searcher_is_underfilled(searcher);
    return ok;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    return search_strands(search_strand, state, task, answer, report, error);
}

static double spin_gcups(const struct searcher *searcher, enum width width)
{
    uint64_t cells = 0;
    const double start_s = now_s();
#pragma omp parallel num_threads(searcher->engine.threads) reduction(+ : cells)
    {
        _Alignas(VECTOR_BYTES_MAX) uint8_t sink[VECTOR_BYTES_MAX] = {1};
        do
            cells += searcher->engine.kernels->spin(SPIN_TURNS, sink, width);
        while (now_s() - start_s < SPIN_ROUND_S);
    }
    return (double)cells / (now_s() - start_s) / 1e9;
}

static bool measure_ceiling(void *state, double *gcups, struct error *error)
{
    (void)error;
    const struct searcher *searcher = state;
    const enum width width = narrowest_width(searcher->scoring);
    *gcups = 0;
    for (int round = 0; round < SPIN_ROUNDS; round++) {
        const double reached = spin_gcups(searcher, width);
        *gcups = MAX(*gcups, reached);
    }
    return true;
}

const struct solver search_simd_solver = {
    .workload = "smith-waterman",
    .family = "simd",
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .measure_ceiling = measure_ceiling,
    .close = simd_close,
};

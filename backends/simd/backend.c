/* The CPU at its fastest: OpenMP threads, each running the vector kernels of kernels/cpu. */
#include <stdlib.h>

#include "backends/cpu/host.h"
#include "backends/simd/query.h"
#include "backends/simd/search.h"
#include "backends/simd/targets.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    SPIN_TURNS = 1 << 13, /* tens of microseconds */
    SPIN_ROUNDS = 40,     /* many and short, so that one of them runs undisturbed */
};
static const double SPIN_ROUND_S = 0.002;

static void add_kernel(struct device_info *device, const char *name, const char *summary)
{
    struct kernel_info *kernel = host_add_kernel(device, name, summary, true);
    struct settings settings = {0};
    struct error error;
    target_list_isas(name, kernel->isas, sizeof kernel->isas);
    SET_TEXT(settings.kernel, "%s", name);
    if (target_choose(&settings, &error))
        SET_TEXT(kernel->summary, "%s, on %s", summary, settings.isa);
    else
        SET_TEXT(kernel->unavailable, "%s", error.message);
}

static bool simd_list_devices(int driver, int *driver_count, struct device_list *list,
                              struct error *error)
{
    (void)driver, (void)error;
    struct device_info *device = host_describe(list, driver_count);
    SET_TEXT(device->api, "OpenMP %d", _OPENMP);
    add_kernel(device, "tuned", "8-bit lanes through intrinsics");
    add_kernel(device, "portable", "8-bit lanes through #pragma omp simd");
    return true;
}

static void *simd_open(int driver, int device, const struct device_caps *caps, struct error *error)
{
    (void)driver, (void)device, (void)caps;
    return allocate(1, sizeof(struct searcher), error);
}

static bool simd_load(void *state, const struct sequence_set *database,
                      const struct scoring *scoring, struct error *error)
{
    return searcher_load(state, database, scoring, error);
}

static bool simd_configure(void *state, struct settings *settings, size_t query_length,
                           struct error *error)
{
    (void)query_length;
    struct searcher *searcher = state;
    searcher->kernels = target_choose(settings, error);
    if (!searcher->kernels || !host_choose_threads(settings, error))
        return false;
    searcher->threads = settings->tunables[TUNABLE_THREADS];
    return true;
}

static bool simd_search(void *state, struct sequence query, int32_t *scores,
                        struct search_report *report, struct error *error)
{
    struct searcher *searcher = state;
    report->underfilled =
        searcher->database->count < (size_t)searcher->threads * searcher->kernels->vector_bytes;
    return searcher_run(searcher, query, scores, &report->rescored, error);
}

static double spin_gcups(const struct searcher *searcher, enum width width)
{
    uint64_t cells = 0;
    const double start_s = now_s();
#pragma omp parallel num_threads(searcher->threads) reduction(+ : cells)
    {
        _Alignas(VECTOR_BYTES_MAX) uint8_t sink[VECTOR_BYTES_MAX] = {1};
        do
            cells += searcher->kernels->spin(SPIN_TURNS, sink, width);
        while (now_s() - start_s < SPIN_ROUND_S);
    }
    return (double)cells / (now_s() - start_s) / 1e9;
}

static bool simd_measure_ceiling(void *state, double *gcups, struct error *error)
{
    (void)error;
    const struct searcher *searcher = state;
    const enum width width = batch_fits(searcher->scoring, WIDTH_8)          ? WIDTH_8
                             : pair_costs(searcher->scoring, WIDTH_16).limit ? WIDTH_16
                                                                             : WIDTH_32;
    *gcups = 0;
    for (int round = 0; round < SPIN_ROUNDS; round++) {
        const double reached = spin_gcups(searcher, width);
        *gcups = MAX(*gcups, reached);
    }
    return true;
}

static void simd_close(void *state)
{
    searcher_free(state);
    free(state);
}

const struct backend simd_backend = {
    .name = "simd",
    .list_devices = simd_list_devices,
    .open = simd_open,
    .load = simd_load,
    .configure = simd_configure,
    .search = simd_search,
    .measure_ceiling = simd_measure_ceiling,
    .close = simd_close,
};

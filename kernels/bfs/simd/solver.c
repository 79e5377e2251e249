#include <stdlib.h>
#include <string.h>

#include "kernels/bfs/simd/search.h"
#include "kernels/bfs/solvers.h"
#include "kernels/threads.h"
#include "support/memory.h"

struct simd {
    struct cpu_search search;
    const struct task *task;
    bool is_naive;
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    threads_offer(kernel_add(kernels, "portable", PORTABLE_SUMMARY), device);
    threads_offer(kernel_add(kernels, "naive", NAIVE_SUMMARY), device);
}

static void close_solver(void *state)
{
    cpu_search_free(&((struct simd *)state)->search);
    free(state);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    (void)device;
    struct simd *simd = allocate(1, sizeof *simd, error);
    if (!simd || cpu_search_load(&simd->search, graph_of(input), error))
        return simd;
    close_solver(simd);
    return NULL;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct simd *simd = state;
    simd->task = task;
    if (!settings_choose_form(settings, &simd->is_naive, error) || !threads_choose(settings, error))
        return false;
    settings->isa[0] = '\0';
    simd->search.threads = settings->tunables[TUNABLE_THREADS];
    return true;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)task, (void)error;
    struct simd *simd = state;
    if (simd->is_naive)
        cpu_search_run_naive(&simd->search, answer);
    else
        report->tallies[BFS_TALLY_PULLED_LEVELS] = cpu_search_run(&simd->search, answer);
    return true;
}

static bool probe(void *state, const struct graph *graph, int32_t *answer, struct error *error)
{
    (void)error;
    copy_words(answer, graph->out.starts, graph->vertex_count,
               ((struct simd *)state)->search.threads);
    return true;
}

static bool measure_ceiling(void *state, double *gteps, struct error *error)
{
    return time_ceiling(((struct simd *)state)->task, probe, state, gteps, error);
}

const struct solver bfs_simd_solver = {
    .workload = "bfs",
    .family = "simd",
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .measure_ceiling = measure_ceiling,
    .close = close_solver,
};

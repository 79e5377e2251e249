/* The baseline: the reference's plain queue. */
#include <stdlib.h>
#include <string.h>

#include "kernels/bfs/solvers.h"
#include "support/memory.h"

struct scalar {
    const struct task *task;
    uint32_t queue[];
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    (void)device;
    kernel_add(kernels, "portable", "a plain queue");
}

static void *load(void *device, const struct input *input, struct error *error)
{
    (void)device;
    const size_t queue_bytes = graph_of(input)->vertex_count * sizeof(uint32_t);
    struct scalar *scalar = allocate_huge(1, sizeof *scalar + queue_bytes, error);
    if (scalar)
        scalar->task = input->tasks;
    return scalar;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)state, (void)task;
    memset(settings->tunables, 0, sizeof settings->tunables);
    return settings_choose_only_kernel(settings, "portable", error);
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)report, (void)error;
    reference_levels(graph_of(task->input), answer, ((struct scalar *)state)->queue);
    return true;
}

static bool probe(void *state, const struct graph *graph, int32_t *answer, struct error *error)
{
    (void)state, (void)error;
    memcpy(answer, graph->out.starts, graph->vertex_count * sizeof *answer);
    return true;
}

static bool measure_ceiling(void *state, double *gteps, struct error *error)
{
    return time_ceiling(((struct scalar *)state)->task, probe, NULL, gteps, error);
}

const struct solver bfs_scalar_solver = {
    .workload = "bfs",
    .family = "scalar",
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .measure_ceiling = measure_ceiling,
    .close = free,
};

/* Breadth-first search under any GPU API. */
#include <stdlib.h>
#include <string.h>

#include "backends/cpu/host.h"
#include "kernels/bfs/gpu/layout.h"
#include "kernels/bfs/gpu/schedule.h"
#include "kernels/bfs/solvers.h"
#include "support/memory.h"

enum {
    GROUP_CHOICES = 5
};

/* Kept for each request, so that a sweep can come back to it at no cost. */
struct kept_schedule {
    struct settings request;
    struct schedule schedule;
    struct kept_schedule *next;
};

struct gpu {
    struct device_graph loaded;
    const struct task *task;
    struct kept_schedule *kept;
    struct schedule *schedule;
    struct recording probe;
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    struct kernel_info *portable = kernel_add(kernels, "portable", PORTABLE_SUMMARY);
    kernel_offer_work_groups(portable, device);
    for (int i = 0; i < GROUP_CHOICES; i++)
        portable->choices[TUNABLE_GROUPS][i] = (int)DIVIDE_UP(device->resident_lanes, 512) << i;
    kernel_offer_work_groups(kernel_add(kernels, "naive", NAIVE_SUMMARY), device);
}

static void forget_newest(struct gpu *gpu)
{
    struct kept_schedule *kept = gpu->kept;
    gpu->kept = kept->next;
    recording_free(gpu->loaded.compute, &kept->schedule.opening);
    recording_free(gpu->loaded.compute, &kept->schedule.sequel);
    recording_free(gpu->loaded.compute, &kept->schedule.narrowing);
    free(kept);
}

static void close_solver(void *state)
{
    struct gpu *gpu = state;
    while (gpu->kept)
        forget_newest(gpu);
    recording_free(gpu->loaded.compute, &gpu->probe);
    device_graph_release(&gpu->loaded);
    free(gpu);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    struct gpu *gpu = allocate(1, sizeof *gpu, error);
    if (!gpu || device_graph_load(&gpu->loaded, device, graph_of(input), error))
        return gpu;
    close_solver(gpu);
    return NULL;
}

static struct schedule *schedule_for(struct gpu *gpu, const struct settings *request, bool is_naive,
                                     struct error *error)
{
    for (struct kept_schedule *kept = gpu->kept; kept; kept = kept->next)
        if (settings_order(&kept->request, request) == 0)
            return &kept->schedule;
    struct kept_schedule *kept = allocate(1, sizeof *kept, error);
    if (!kept)
        return NULL;
    *kept = (struct kept_schedule){*request, .next = gpu->kept};
    kept->schedule.work_group = (uint32_t)request->tunables[TUNABLE_WORK_GROUP];
    kept->schedule.groups = (uint32_t)request->tunables[TUNABLE_GROUPS];
    gpu->kept = kept;
    if ((is_naive ? schedule_naive : schedule_steps)(&kept->schedule, &gpu->loaded, error))
        return &kept->schedule;
    forget_newest(gpu);
    return NULL;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct gpu *gpu = state;
    gpu->task = task;
    bool is_naive;
    if (!settings_choose_form(settings, &is_naive, error) ||
        !(gpu->schedule = schedule_for(gpu, settings, is_naive, error)))
        return false;
    settings->isa[0] = '\0';
    memset(settings->tunables, 0, sizeof settings->tunables);
    settings->tunables[TUNABLE_WORK_GROUP] = (int)gpu->schedule->work_group;
    settings->tunables[TUNABLE_GROUPS] = (int)gpu->schedule->groups;
    return compute_prepare(gpu->loaded.compute, &gpu->schedule->opening, error) &&
           compute_prepare(gpu->loaded.compute, &gpu->schedule->sequel, error);
}

static void widen(int32_t *levels, const int8_t *bytes, size_t count, int threads)
{
#pragma omp parallel for simd num_threads(threads)
    for (size_t i = 0; i < count; i++)
        levels[i] = (int32_t)bytes[i];
}

/* On all of the host's threads: one would take longer to copy them than the device to find them. */
static bool read_levels(struct gpu *gpu, uint32_t depth, int32_t *answer, struct error *error)
{
    struct device_graph *loaded = &gpu->loaded;
    struct compute *compute = loaded->compute;
    const size_t count = loaded->graph->vertex_count;
    const int threads = compute->device.is_software ? 1 : host_threads();
    if (depth > INT8_MAX || gpu->schedule->narrowing.count == 0) {
        const void *levels =
            compute_read(compute, (struct view){&loaded->levels, 0}, count * sizeof *answer, error);
        if (levels)
            copy_words(answer, levels, count, threads);
        return levels;
    }

    const double start_s = now_s();
    double device_s;
    if (!compute_run(compute, &gpu->schedule->narrowing, &device_s, error))
        return false;
    compute->transfer_s += now_s() - start_s;
    const int8_t *bytes =
        compute_read(compute, (struct view){&loaded->scratch, 0}, ROUND_UP(count, 4), error);
    if (bytes)
        widen(answer, bytes, count, threads);
    return bytes;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)task;
    struct gpu *gpu = state;
    struct compute *compute = gpu->loaded.compute;
    const struct view first_frontier = {&gpu->loaded.frontiers, 0};
    const struct frontier *left = NULL;
    compute->transfer_s = report->kernel_s = 0;
    while (!left || left->count > 0 || left->shortfall > 0) {
        double device_s;
        if (!compute_run(compute, left ? &gpu->schedule->sequel : &gpu->schedule->opening,
                         &device_s, error) ||
            !(left = compute_read(compute, first_frontier, sizeof *left, error)))
            return false;
        report->kernel_s += device_s;
        report->tallies[BFS_TALLY_SUBMISSIONS]++;
    }
    report->tallies[BFS_TALLY_PULLED_LEVELS] = left->pulled_levels;
    const bool ok = read_levels(gpu, left->level, answer, error);
    report->transfer_s = compute->transfer_s;
    return ok;
}

static bool probe(void *state, const struct graph *graph, int32_t *answer, struct error *error)
{
    struct gpu *gpu = state;
    struct device_graph *loaded = &gpu->loaded;
    if (gpu->probe.count == 0)
        recording_copy(&gpu->probe, (struct view){&loaded->levels, 0},
                       (struct view){&loaded->out.index, 0}, graph->vertex_count * sizeof *answer);
    double device_s;
    return compute_run(loaded->compute, &gpu->probe, &device_s, error) &&
           read_levels(gpu, 0, answer, error);
}

static bool measure_ceiling(void *state, double *gteps, struct error *error)
{
    return time_ceiling(((struct gpu *)state)->task, probe, state, gteps, error);
}

const struct solver bfs_gpu_solver = {
    .workload = "bfs",
    .family = FAMILY_GPU,
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .measure_ceiling = measure_ceiling,
    .close = close_solver,
};

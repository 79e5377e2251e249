/* CLEAN under any GPU API. The images stay on the device from the first iteration to the last. */
#include <stdlib.h>
#include <string.h>

#include "kernels/clean/gpu/state.h"
#include "support/memory.h"

enum {
    GROUP_CHOICES = 8,
    ROWS_OFFERED_MIN = 2,
};

/* From half a work-group for each of a GPU's units to many times what it holds at once. */
static void offer_groups(struct kernel_info *kernel, const struct device_info *device)
{
    const int fewest = (int)MAX(device->resident_lanes / 1024, 1);
    for (int i = 0; i < GROUP_CHOICES; i++)
        kernel->choices[TUNABLE_GROUPS][i] = fewest << i;
}

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    int *rows = kernel_add(kernels, "portable", "subtracts and searches in one dispatch")
                    ->choices[TUNABLE_ROWS];
    for (int count = ROWS_OFFERED_MIN; count <= (int)BAND_ROWS; count *= 2)
        *rows++ = count;
    kernel_add(kernels, "naive", "finds the peak, reads it back, subtracts");
    for (int i = 0; i < kernels->count; i++) {
        kernel_offer_work_groups(&kernels->items[i], device);
        offer_groups(&kernels->items[i], device);
    }
}

static void close_solver(void *state)
{
    struct cleaner *cleaner = state;
    recording_free(cleaner->compute, &cleaner->restart);
    recording_free(cleaner->compute, &cleaner->iterations);
    struct compute_buffer *buffers[] = {
        &cleaner->dirty,      &cleaner->psf,         &cleaner->window,   &cleaner->residual,
        &cleaner->tile_peaks, &cleaner->group_peaks, &cleaner->progress, &cleaner->components};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        compute_release(cleaner->compute, buffers[i]);
    free(cleaner);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    struct cleaner *cleaner = allocate(1, sizeof *cleaner, error);
    if (!cleaner)
        return NULL;
    cleaner->compute = device;
    cleaner->problem = deconvolution_of(input);
    cleaner->footprint = mean_footprint(cleaner->problem, NULL);
    if (upload_images(cleaner, error))
        return cleaner;
    close_solver(cleaner);
    return NULL;
}

static const struct method *method_of(const struct cleaner *cleaner)
{
    return cleaner->shape.rows ? &fused_method : &naive_method;
}

static bool record_restart(struct cleaner *cleaner, struct error *error)
{
    const size_t peak_bytes = 2 * sizeof(struct candidate) * cleaner->shape.groups;
    const size_t progress_bytes = 2 * sizeof(uint32_t);
    recording_copy(&cleaner->restart, (struct view){&cleaner->residual, 0},
                   (struct view){&cleaner->dirty, 0}, residual_bytes(cleaner));
    recording_fill(&cleaner->restart, (struct view){&cleaner->group_peaks, 0}, 0, peak_bytes);
    recording_fill(&cleaner->restart, (struct view){&cleaner->progress, 0}, 0, progress_bytes);
    return compute_reserve(cleaner->compute, &cleaner->group_peaks, peak_bytes, error) &&
           compute_reserve(cleaner->compute, &cleaner->progress, progress_bytes, error);
}

static bool record(struct cleaner *cleaner, struct shape shape, struct error *error)
{
    cleaner->shape = shape;
    cleaner->parameters.groups = shape.groups;
    recording_clear(&cleaner->restart);
    recording_clear(&cleaner->iterations);
    if (record_restart(cleaner, error) && method_of(cleaner)->record(cleaner, error) &&
        compute_prepare(cleaner->compute, &cleaner->iterations, error))
        return true;
    cleaner->shape = (struct shape){0};
    return false;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)task;
    struct cleaner *cleaner = state;
    int *tunables = settings->tunables;
    struct shape shape = {(uint32_t)tunables[TUNABLE_WORK_GROUP],
                          (uint32_t)tunables[TUNABLE_GROUPS], (uint32_t)tunables[TUNABLE_ROWS]};
    bool is_naive;
    if (!settings_choose_form(settings, &is_naive, error) ||
        !(is_naive ? &naive_method : &fused_method)->choose_shape(cleaner, &shape, error))
        return false;
    settings->isa[0] = '\0';
    memset(settings->tunables, 0, sizeof settings->tunables);
    tunables[TUNABLE_WORK_GROUP] = (int)shape.work_group;
    tunables[TUNABLE_GROUPS] = (int)shape.groups;
    tunables[TUNABLE_ROWS] = (int)shape.rows;
    return memcmp(&shape, &cleaner->shape, sizeof shape) == 0 || record(cleaner, shape, error);
}

static bool reset(void *state, struct error *error)
{
    struct cleaner *cleaner = state;
    double device_s;
    wake_copiers(cleaner);
    return compute_run(cleaner->compute, &cleaner->restart, &device_s, error);
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)task;
    struct cleaner *cleaner = state;
    struct solution *solution = answer;
    const struct image residual = solution_residual(cleaner->problem, solution);
    cleaner->compute->transfer_s = report->kernel_s = 0;
    if (!method_of(cleaner)->iterate(cleaner, solution, &report->kernel_s, error) ||
        !download_residual(cleaner, &residual, error))
        return false;
    cleaner->footprint = mean_footprint(cleaner->problem, solution);
    report_ending(cleaner->problem, solution, report);
    report->transfer_s = cleaner->compute->transfer_s;
    report->underfilled = cleaner->footprint < cleaner->compute->device.resident_lanes;
    return true;
}

const struct solver clean_gpu_solver = {
    .workload = "clean",
    .family = FAMILY_GPU,
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .reset = reset,
    .run = run,
    .measure_ceiling = measure_stream,
    .close = close_solver,
};

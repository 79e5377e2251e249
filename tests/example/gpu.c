#include <stdlib.h>
#include <string.h>

#include "backends/gpu/compute.h"
#include "support/memory.h"
#include "tests/example/vector_sum.h"

enum {
    WORDS_PER_INVOCATION = 64
};

struct sum {
    struct compute *compute;
    struct compute_buffer words, total;
    struct recording recording;
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    kernel_offer_work_groups(kernel_add(kernels, "portable", "a reduction, then an atomic"),
                             device);
}

static void close_solver(void *state)
{
    struct sum *sum = state;
    recording_free(sum->compute, &sum->recording);
    compute_release(sum->compute, &sum->words);
    compute_release(sum->compute, &sum->total);
    free(sum);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    struct sum *sum = allocate(1, sizeof *sum, error);
    if (!sum)
        return NULL;
    sum->compute = device;
    if (compute_upload(device, &sum->words, input->data, input->tasks->size * sizeof(uint32_t),
                       error) &&
        compute_reserve(device, &sum->total, sizeof(uint32_t), error))
        return sum;
    close_solver(sum);
    return NULL;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct sum *sum = state;
    int *size = &settings->tunables[TUNABLE_WORK_GROUP];
    uint32_t parameters[2] = {(uint32_t)task->size};
    struct program_spec spec = {"tests/example/sum", .work_group = *size ? (uint32_t)*size : 64,
                                .buffer_count = 2, .parameter_bytes = sizeof parameters};
    const struct compute_program *program = *size
                                                ? compute_build(sum->compute, &spec, error)
                                                : compute_build_fitted(sum->compute, &spec, error);
    if (!program || !settings_choose_only_kernel(settings, "portable", error))
        return false;
    *size = (int)spec.work_group;

    const uint32_t wanted = DIVIDE_UP(parameters[0], spec.work_group * WORDS_PER_INVOCATION);
    const uint32_t groups = MIN(wanted, sum->compute->device.max_work_groups);
    parameters[1] = groups * spec.work_group;
    const struct view bindings[] = {{&sum->words, 0}, {&sum->total, 0}};
    recording_clear(&sum->recording);
    recording_fill(&sum->recording, bindings[1], 0, sizeof(uint32_t));
    recording_dispatch(&sum->recording, program, groups, bindings, parameters);
    return compute_prepare(sum->compute, &sum->recording, error);
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)task;
    struct sum *sum = state;
    if (!compute_run(sum->compute, &sum->recording, &report->kernel_s, error))
        return false;
    const void *total =
        compute_read(sum->compute, (struct view){&sum->total, 0}, sizeof(uint32_t), error);
    return total && memcpy(answer, total, sizeof(uint32_t));
}

const struct solver sum_gpu_solver = {
    "vector-sum",           FAMILY_GPU, list_kernels,         load,
    .configure = configure, .run = run, .close = close_solver};

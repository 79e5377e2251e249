#include "tests/example/vector_sum.h"

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    (void)device;
    kernel_add(kernels, "portable", "one loop");
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)state, (void)task;
    return settings_choose_only_kernel(settings, "portable", error);
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)state, (void)report, (void)error;
    const uint32_t *words = task->input->data;
    uint32_t sum = 0;
    for (size_t i = 0; i < task->size; i++)
        sum += words[i];
    *(uint32_t *)answer = sum;
    return true;
}

const struct solver sum_scalar_solver = {"vector-sum", "scalar", list_kernels,
                                         .configure = configure, .run = run};

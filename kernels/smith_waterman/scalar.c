/* The baseline: the reference kernel on one thread, one subject after another. */
#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/solvers.h"
#include "support/memory.h"
#include "workloads/smith_waterman/reference.h"

struct scalar {
    const struct search *input;
    struct reference_row *rows;
    size_t row_capacity;
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    (void)device;
    kernel_add(kernels, "portable", "the reference: plain C, one thread, no vectors");
}

static void *load(void *device, const struct input *input, struct error *error)
{
    (void)device;
    struct scalar *scalar = allocate(1, sizeof *scalar, error);
    if (scalar)
        scalar->input = input->data;
    return scalar;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct scalar *scalar = state;
    memset(settings->tunables, 0, sizeof settings->tunables);
    return settings_choose_only_kernel(settings, "portable", error) &&
           reserve(&scalar->rows, &scalar->row_capacity, task->size, sizeof *scalar->rows, error);
}

static bool search_strand(void *state, struct sequence query, int32_t *scores,
                          struct run_report *report, struct error *error)
{
    (void)report, (void)error;
    struct scalar *scalar = state;
    const struct search *input = scalar->input;
    for (size_t i = 0; i < input->database.count; i++)
        scores[i] =
            reference_score(&input->scoring, query, sequence_at(&input->database, i), scalar->rows);
    return true;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    return search_strands(search_strand, state, task, answer, report, error);
}

static void close_solver(void *state)
{
    struct scalar *scalar = state;
    free(scalar->rows);
    free(scalar);
}

const struct solver search_scalar_solver = {
    .workload = "smith-waterman",
    .family = "scalar",
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .close = close_solver,
};

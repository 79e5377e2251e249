/* Hands each configuration to the solver that has its kernel. Each solver lays the database out in
 * its own way and plans with all of the device's memory, so only one is loaded at a time. */
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/compute.h"
#include "kernels/smith_waterman/gpu/solvers.h"
#include "support/memory.h"

struct choice {
    struct compute *compute;
    const struct input *input;
    const struct solver *solver;
    void *state; /* the solver's; NULL if it could not load */
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    search_vectors_solver.list_kernels(device, kernels);
    search_systolic_solver.list_kernels(device, kernels);
}

/* A request that names no kernel but gives a shape is for the kernels that have one. */
static const struct solver *solver_for(const struct device_info *device,
                                       const struct settings *settings)
{
    struct kernel_list vectors = {0};
    search_vectors_solver.list_kernels(device, &vectors);
    const int *tunables = settings->tunables;
    const bool has_shape =
        tunables[TUNABLE_WORK_GROUP] || tunables[TUNABLE_LANES] || tunables[TUNABLE_ROWS];
    const bool is_wanted =
        settings->kernel[0] ? strcmp(settings->kernel, vectors.items->name) == 0 : !has_shape;
    return vectors.count > 0 && is_wanted ? &search_vectors_solver : &search_systolic_solver;
}

static bool choose(struct choice *choice, const struct settings *settings, struct error *error)
{
    const struct solver *solver = solver_for(&choice->compute->device, settings);
    if (choice->state && choice->solver == solver)
        return true;
    if (choice->state)
        choice->solver->close(choice->state);
    choice->solver = solver;
    choice->state = solver->load(choice->compute, choice->input, error);
    return choice->state;
}

static void *load(void *device, const struct input *input, struct error *error)
{
    struct choice *choice = allocate(1, sizeof *choice, error);
    if (!choice)
        return NULL;
    *choice = (struct choice){.compute = device, .input = input};
    if (choose(choice, &(struct settings){0}, error))
        return choice;
    free(choice);
    return NULL;
}

static void foresee(void *state, const struct settings *settings, bool runs_most)
{
    struct choice *choice = state;
    struct error ignored;
    if (choose(choice, settings, &ignored) && choice->solver->foresee)
        choice->solver->foresee(choice->state, settings, runs_most);
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct choice *choice = state;
    return choose(choice, settings, error) &&
           choice->solver->configure(choice->state, task, settings, error);
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    const struct choice *choice = state;
    return choice->solver->run(choice->state, task, answer, report, error);
}

static bool measure_ceiling(void *state, double *gcups, struct error *error)
{
    const struct choice *choice = state;
    return choice->solver->measure_ceiling(choice->state, gcups, error);
}

static void close_solver(void *state)
{
    struct choice *choice = state;
    if (choice->state)
        choice->solver->close(choice->state);
    free(choice);
}

const struct solver search_gpu_solver = {
    .workload = "smith-waterman",
    .family = FAMILY_GPU,
    .list_kernels = list_kernels,
    .load = load,
    .foresee = foresee,
    .configure = configure,
    .run = run,
    .measure_ceiling = measure_ceiling,
    .close = close_solver,
};

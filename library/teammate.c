#include "library/teammate.h"

#include <string.h>

static bool load(struct teammate *teammate, const struct slice *slices, size_t index,
                 struct error *error)
{
    const struct backend *backend = teammate->backend;
    if (backend->open && !teammate->device &&
        !(teammate->device =
              backend->open(teammate->driver, teammate->index, &teammate->caps, error)))
        return false;
    if (!teammate->solver->load)
        return true;
    if (!teammate->states[index])
        teammate->states[index] =
            teammate->solver->load(teammate->device, slices[index].input, error);
    return teammate->states[index];
}

static bool configure(struct teammate *teammate, const struct order *order, size_t index,
                      struct settings settings)
{
    /* Only of the whole: which of the parts a device will be given, nobody can foresee. */
    if (index == 0 && order->is_foreseen && !teammate->has_foreseen && teammate->solver->foresee) {
        teammate->solver->foresee(teammate->states[index], &settings);
        teammate->has_foreseen = true;
    }
    struct task *task = &teammate->tasks[index];
    *task = order->task;
    task->input = order->slices[index].input;
    task->work = (uint64_t)((double)task->work * order->slices[index].share);
    return teammate->solver->configure(teammate->states[index], task, &settings,
                                       &order->outcome->error);
}

static bool run(struct teammate *teammate, size_t index, struct outcome *outcome)
{
    const struct solver *solver = teammate->solver;
    const struct task *task = &teammate->tasks[index];
    /* So that a solver cannot pass by leaving the last answer in place. */
    memset(outcome->answer, 0xff,
           (task->input->answer_words + task->input->spare_words) * sizeof *outcome->answer);
    outcome->report = (struct run_report){0};
    return (!solver->reset || solver->reset(teammate->states[index], &outcome->error)) &&
           solver->run(teammate->states[index], task, outcome->answer, &outcome->report,
                       &outcome->error);
}

static void leave(struct teammate *teammate)
{
    for (size_t i = 0; i < SLICES_MAX; i++)
        if (teammate->states[i])
            teammate->solver->close(teammate->states[i]);
    if (teammate->device && teammate->backend->close)
        teammate->backend->close(teammate->device);
}

bool teammate_obey(struct teammate *teammate, const struct order *order,
                   const struct settings *settings)
{
    if (order->kind == ORDER_RUN)
        return run(teammate, order->first, order->outcome);
    if (order->kind == ORDER_CLOSE) {
        leave(teammate);
        return true;
    }
    for (size_t i = order->first; i < order->end; i++)
        if (!load(teammate, order->slices, i, &order->outcome->error) ||
            (order->kind == ORDER_CONFIGURE && !configure(teammate, order, i, *settings)))
            return false;
    return true;
}

#include "library/teammate.h"

#include <math.h>
#include <string.h>

static bool load(struct teammate *teammate, const struct order *order, struct error *error)
{
    const struct backend *backend = teammate->backend;
    const struct solver *solver = teammate->solver;
    if (backend->open && !teammate->device &&
        !(teammate->device =
              backend->open(teammate->driver, teammate->index, &teammate->caps, error)))
        return false;
    for (size_t i = order->first; solver->load && i < order->end; i++)
        if (!(teammate->states[i] = solver->load(teammate->device, order->slices[i].input, error)))
            return false;
    /* Only on the largest, whose programs serve the others. */
    if (teammate->foresees && solver->foresee)
        solver->foresee(teammate->states[order->first], &order->settings);
    return true;
}

static bool configure(struct teammate *teammate, const struct order *order, struct outcome *outcome)
{
    const double start_s = now_s();
    for (size_t i = order->first; i < order->end; i++) {
        struct task *task = &teammate->tasks[i];
        *task = *order->task;
        task->input = order->slices[i].input;
        if (i != WHOLE)
            task->work = (uint64_t)((double)task->work * order->slices[i].share);
        outcome->settings = order->settings;
        if (!teammate->solver->configure(teammate->states[i], task, &outcome->settings,
                                         &outcome->error))
            return false;
    }
    outcome->configure_s = now_s() - start_s;
    return true;
}

/* The clock is read where a worker reads it. */
static bool run(struct teammate *teammate, size_t index, struct outcome *outcome)
{
    const struct solver *solver = teammate->solver;
    const struct task *task = &teammate->tasks[index];
    /* So that a solver cannot pass by leaving the last answer in place. */
    memset(outcome->answer, 0xff, answer_bytes(task->input));
    outcome->report = (struct run_report){.kernel_s = NAN, .transfer_s = NAN};
    if (solver->reset && !solver->reset(teammate->states[index], &outcome->error))
        return false;
    const double start_s = now_s();
    const bool ok = solver->run(teammate->states[index], task, outcome->answer, &outcome->report,
                                &outcome->error);
    outcome->run_s = now_s() - start_s;
    return ok;
}

bool teammate_obey(struct teammate *teammate, const struct order *order)
{
    struct outcome *outcome = order->outcome;
    if (order->kind == ORDER_LOAD)
        return load(teammate, order, &outcome->error);
    return (order->kind == ORDER_RUN || configure(teammate, order, outcome)) &&
           (order->kind == ORDER_CONFIGURE || run(teammate, order->first, outcome));
}

void teammate_leave(struct teammate *teammate)
{
    for (size_t i = 0; i < SLICES_MAX; i++)
        if (teammate->states[i])
            teammate->solver->close(teammate->states[i]);
    if (teammate->device && teammate->backend->close)
        teammate->backend->close(teammate->device);
}

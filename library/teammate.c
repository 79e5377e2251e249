#include "library/teammate.h"

#include <math.h>
#include <string.h>

static bool load(struct teammate *teammate, const struct order *order, size_t index)
{
    const struct solver *solver = teammate->solver;
    void *state =
        solver->load(teammate->device, order->slices[index].input, &order->outcome->error);
    /* The largest part's programs serve the others. Nobody knows who will be given which part. */
    if (state && index <= LARGEST_PART && teammate->foresees && solver->foresee)
        solver->foresee(state, &order->settings, index == WHOLE);
    return (teammate->states[index] = state);
}

static void unload_all(struct teammate *teammate)
{
    for (size_t i = 0; i < SLICES_MAX; i++)
        if (teammate->states[i])
            teammate->solver->close(teammate->states[i]);
    memset(teammate->states, 0, sizeof teammate->states);
}

static bool configure(struct teammate *teammate, const struct order *order, size_t index)
{
    struct outcome *outcome = order->outcome;
    struct task *task = &teammate->tasks[index];
    *task = *order->task;
    task->input = order->slices[index].input;
    if (index != WHOLE)
        task->work = (uint64_t)((double)task->work * order->slices[index].share);
    outcome->settings = order->settings;
    return teammate->solver->configure(teammate->states[index], task, &outcome->settings,
                                       &outcome->error);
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

static bool obey_on_slice(struct teammate *teammate, const struct order *order, size_t index)
{
    const bool was_loaded = teammate->states[index] || !teammate->solver->load;
    if (!was_loaded && !load(teammate, order, index))
        return false;
    if (order->kind == ORDER_LOAD)
        return true;
    if ((order->kind != ORDER_RUN || !was_loaded) && !configure(teammate, order, index))
        return false;
    return order->kind == ORDER_CONFIGURE || run(teammate, index, order->outcome);
}

/* A device that has room for the input may have none for all its slices at once. Those that are
 * unloaded here are loaded again when an order needs them. */
static bool make_room(struct teammate *teammate, size_t index, const struct error *error)
{
    bool holds_others = false;
    for (size_t i = 0; i < SLICES_MAX; i++)
        holds_others |= i != index && teammate->states[i];
    if (!holds_others || error->kind != ERROR_UNSUPPORTED)
        return false;
    unload_all(teammate);
    return true;
}

bool teammate_obey(struct teammate *teammate, const struct order *order)
{
    const struct backend *backend = teammate->backend;
    struct error *error = &order->outcome->error;
    if (backend->open && !teammate->device &&
        !(teammate->device =
              backend->open(teammate->driver, teammate->index, &teammate->caps, error)))
        return false;
    for (size_t i = order->first; i < order->end; i++)
        while (!obey_on_slice(teammate, order, i))
            if (!make_room(teammate, i, error))
                return false;
    return true;
}

void teammate_leave(struct teammate *teammate)
{
    unload_all(teammate);
    if (teammate->device && teammate->backend->close)
        teammate->backend->close(teammate->device);
}

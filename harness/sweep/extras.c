/* The passes that follow the timed ones, and so cannot disturb them. What cannot be measured
 * stays null, with the reason. A run that fails in one fails the record, as a timed one would.
 */
#include <math.h>
#include <string.h>

#include "harness/sweep/batch.h"
#include "harness/sweep/recorder.h"
#include "support/basics.h"
#include "support/interrupt.h"

static const double POWER_PASS_S = 1.5;

/* A pass is several runs, or a few seconds of them. */
static const double PASS_RUNS = 4, PASS_TIMEOUT_BASE_S = 10;

/* Noise can put a run this far above a true ceiling. */
static const double CEILING_SHARE_MAX = 1.1;

/* Call after a pass has failed. */
static void end_unless_refused(struct trial *trial, const char *pass, const struct error *cause)
{
    const enum status status = worker_facts(trial->runner->worker).failure;
    if (status != STATUS_UNSUPPORTED)
        trial_end(trial, status, "while %s: %s", pass, cause->message);
}

static void add_counters(const struct method *method, struct member *member, struct record *record)
{
    struct trial *trial = &member->trial;
    struct counter_values values;
    struct error cause = {.message = "not asked for (--counters)"};
    const bool counted =
        method->counters &&
        worker_count_events(trial->runner->worker, &trial->request, trial->task, &values, &cause);
    if (method->counters && !counted)
        end_unless_refused(trial, "counting events", &cause);
    record_counters(record, &values, device_is_accelerator(trial->runner->target->device),
                    counted ? NULL : cause.message);
}

static void add_power(const struct plan *plan, struct member *member, bool is_fastest,
                      struct record *record)
{
    struct trial *trial = &member->trial;
    const enum energy_scope scope = plan->inputs.method.energy;
    struct error cause;
    double watts = NAN;
    const char *reason = NULL;
    if (scope == ENERGY_NONE || (scope == ENERGY_BEST && !is_fastest)) {
        reason = "not asked for (--energy)";
    } else if (scope == ENERGY_BEST &&
               target_spare_s(member->state, plan, member->configuration->limit_s) <
                   MAX(POWER_PASS_S, trial->expected_s)) {
        reason = "the time budget was spent (--budget)";
    } else if (!worker_measure_power(trial->runner->worker, &trial->request, trial->task, &watts,
                                     &cause)) {
        reason = cause.message;
        end_unless_refused(trial, "measuring power", &cause);
    }
    record_power(record, watts, reason);
}

static bool shares_ceiling(const struct record *record, const char *kernel, int threads)
{
    return strcmp(record->kernel, kernel) == 0 && record->tunables[TUNABLE_THREADS] == threads;
}

/* Peers are neighbours in the plan. */
static bool are_peers(const struct trial *a, const struct trial *b)
{
    return a->runner == b->runner && a->task == b->task;
}

/* The ok member with the same device and task that ran fastest, of all or of those that share
 * this one's ceiling. */
static size_t fastest_peer(const struct batch *batch, const struct record *records, size_t index,
                           bool same_ceiling)
{
    const struct trial *trial = &batch->members[index].trial;
    const struct record *record = &records[index];
    size_t fastest = index, first = index;
    while (first > 0 && are_peers(&batch->members[first - 1].trial, trial))
        first--;
    for (size_t i = first; i < batch->count && are_peers(&batch->members[i].trial, trial); i++) {
        if (records[i].rate.median > records[fastest].rate.median &&
            (!same_ceiling ||
             shares_ceiling(&records[i], record->kernel, record->tunables[TUNABLE_THREADS])))
            fastest = i;
    }
    return fastest;
}

static void probe_ceiling(const struct trial *trial, struct ceiling *ceiling)
{
    struct error cause;
    double rate;
    if (worker_measure_ceiling(trial->runner->worker, &trial->request, trial->task, &rate, &cause))
        ceiling->rate = MAX(ceiling->rate, rate);
    else if (ceiling->rate == 0)
        SET_TEXT(ceiling->reason, "%s", cause.message);
}

static struct ceiling *ceiling_for(const struct member *member, const struct record *record)
{
    struct target_state *state = member->state;
    if (state->ceilings_input != member->trial.task->input)
        state->ceiling_count = 0;
    state->ceilings_input = member->trial.task->input;
    for (size_t i = 0; i < state->ceiling_count; i++)
        if (shares_ceiling(record, state->ceilings[i].kernel, state->ceilings[i].threads))
            return &state->ceilings[i];

    state->ceiling_count += state->ceiling_count < COUNT_OF(state->ceilings);
    struct ceiling *ceiling = &state->ceilings[state->ceiling_count - 1];
    *ceiling = (struct ceiling){.threads = record->tunables[TUNABLE_THREADS]};
    SET_TEXT(ceiling->kernel, "%s", record->kernel);
    return ceiling;
}

/* The probe runs with the fastest settings. A ceiling that a run has passed was measured at a
 * bad moment, and is measured again. */
static void add_ceiling(const struct batch *batch, struct record *records, size_t index)
{
    struct ceiling *ceiling = ceiling_for(&batch->members[index], &records[index]);
    const size_t best = fastest_peer(batch, records, index, true);
    if (!ceiling->reason[0] && ceiling->rate < records[index].rate.median)
        probe_ceiling(&batch->members[best].trial, ceiling);

    const char *reason = ceiling->reason[0] ? ceiling->reason : NULL;
    if (!reason && records[index].rate.median > CEILING_SHARE_MAX * ceiling->rate)
        reason = "the probe ran slower than the solver, as it can on a busy machine";
    record_ceiling(&records[index], ceiling->rate, reason);
}

bool batch_add_extras(struct batch *batch, struct record *records, struct error *error)
{
    const struct plan *plan = batch->sweep->plan;
    for (size_t i = 0; i < batch->count && !interrupt_pending(); i++) {
        struct member *member = &batch->members[i];
        const struct trial *trial = &member->trial;
        if (trial->status != STATUS_OK)
            continue;
        worker_set_timeout(trial->runner->worker,
                           PASS_TIMEOUT_BASE_S + PASS_RUNS * trial_timeout_s(trial));
        add_ceiling(batch, records, i);
        add_counters(&plan->inputs.method, member, &records[i]);
        if (trial->status == STATUS_OK)
            add_power(plan, member, fastest_peer(batch, records, i, false) == i, &records[i]);
        batch_tick(batch, member);
        if (trial->status != STATUS_OK &&
            !record_retract(&records[i], trial->status, trial->reason, error))
            return false;
    }
    return interrupt_check(error);
}

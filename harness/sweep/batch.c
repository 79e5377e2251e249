/* Times one batch: admits the configurations that the budget allows, warms up, then samples them
 * in rounds, so that drift falls on all alike. */
#include "harness/sweep/batch.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

static const double WARM_UP_LIMIT_S = 1;

/* With room to spare in the budget, a noisy batch still stops after this long. */
static const double REFINING_LIMIT_S = 30;

static struct outlook later_work(const struct target_state *state, const struct plan *plan)
{
    return pace_outlook(&state->pace, plan->configurations + state->next, state->end - state->next);
}

double target_spare_s(const struct target_state *state, const struct plan *plan, double limit_s)
{
    return limit_s - state->pace.spent_s - later_work(state, plan).cost_s;
}

/* The least that this target's members of the batch still need. */
static double unfinished_s(const struct batch *batch, const struct target_state *state)
{
    const struct pace *pace = &state->pace;
    double seconds = 0;
    for (const struct member *member = batch->members; member < batch->members + batch->count;
         member++) {
        const struct trial *trial = &member->trial;
        const double runs = pace_further_runs(pace) - (double)trial->sample_count;
        if (member->state == state && trial->status == STATUS_OK)
            seconds += trial->starts ? trial->expected_s * MAX(runs, 1)
                                     : pace_outlook(pace, member->configuration, 1).cost_s;
    }
    return seconds;
}

void batch_learn_overhead(const struct batch *batch, double elapsed_s)
{
    size_t measured = 0;
    for (const struct member *member = batch->members; member < batch->members + batch->count;
         member++) {
        const struct trial *trial = &member->trial;
        if (trial->status == STATUS_TIMEOUT || (trial->status != STATUS_OK && trial->starts))
            return; /* time lost to a failure says nothing of what is to come */
        if (trial->status != STATUS_OK)
            continue;
        const double runs = 1 + (double)trial->sample_count;
        elapsed_s -= trial->compile_s + runs * trial_wall_s(trial).median;
        measured++;
    }
    if (measured > 0)
        tally_add(&batch->sweep->overhead, MAX(elapsed_s, 0), measured);
}

static void show_progress(struct batch *batch, const struct member *member)
{
    struct sweep *sweep = batch->sweep;
    const struct plan *plan = sweep->plan;
    double left_s = 0;
    for (size_t i = 0; i < plan->inputs.targets->count; i++) {
        const struct target_state *state = &sweep->states[i];
        if (state->end == 0) /* it has no part in this shard */
            continue;
        const struct outlook later = later_work(state, plan);
        const double least_s = unfinished_s(batch, state) + later.cost_s;
        if (least_s > 0 || state->next < state->end)
            left_s += pace_time_left_s(&state->pace, least_s) +
                      (double)later.count * tally_mean(&sweep->overhead);
    }

    const struct configuration *configuration = member->configuration;
    char activity[400];
    const struct device *device = configuration->target->device;
    SET_TEXT(activity, "%s, %s, on %s", device->backend->name,
             task_phrase(configuration->task).text, device->info.name);
    progress_show(&sweep->progress, sweep->done, plan->count, left_s, activity);
}

void batch_tick(struct batch *batch, struct member *member)
{
    struct sweep *sweep = batch->sweep;
    struct runner *runner = member->trial.runner;
    const double time_s = now_s();
    member->state->pace.spent_s += time_s - sweep->charged_until_s - runner->lost_s;
    runner->lost_s = 0;
    sweep->charged_until_s = time_s;
    if (progress_is_due(&sweep->progress))
        show_progress(batch, member);
}

static double time_left_s(const struct member *member)
{
    return member->configuration->limit_s - member->state->pace.spent_s - member->state->reserved_s;
}

static void skip_if_too_slow(struct member *member, double cost_s)
{
    const double left_s = time_left_s(member);
    if (member->trial.status != STATUS_OK || cost_s <= left_s)
        return;
    char cost[32], left[32];
    describe_duration(cost_s, cost, sizeof cost);
    describe_duration(MAX(left_s, 0), left, sizeof left);
    const char *how = strcmp(cost, left) == 0 ? "a little over" : "about";
    trial_end(&member->trial, STATUS_SKIPPED,
              "it would take %s %s, and the device has %s left of its budget of %g s (--budget)",
              how, cost, left, member->configuration->limit_s);
}

/* Settings are never skipped for the slowness of others, only for their own or for compiling. */
static bool estimate(struct batch *batch, struct member *member, struct error *error)
{
    const struct configuration *configuration = member->configuration;
    struct pace *pace = &member->state->pace;
    const double left_s = time_left_s(member);
    const bool can_compile = pace_compile_s(pace, configuration) < left_s;
    if (can_compile && !pace_knows(pace, configuration) &&
        (pace_cost_s(pace, configuration) > left_s || pace_may_time_out(configuration))) {
        if (!pace_probe(pace, configuration, &batch->sweep->plan->inputs, error))
            return false;
        batch_tick(batch, member);
    }
    member->trial.expected_s = pace_run_s(pace, configuration);
    if (!can_compile || pace_knows(pace, configuration))
        skip_if_too_slow(member, pace_cost_s(pace, configuration));
    return true;
}

/* Some drivers put off compiling until the first run. If that was oddly slow, a second one
 * tells whether the settings are. */
static bool rehearse(struct member *member, struct error *error)
{
    struct trial *trial = &member->trial;
    const double predicted_s = trial->expected_s;
    if (!trial_rehearse(trial, error))
        return false;
    const double first_s = trial->expected_s;
    const bool is_odd = first_s > 2 * predicted_s && first_s < member->configuration->limit_s / 2;
    if (is_odd && !trial_rehearse(trial, error))
        return false;
    if (trial->status == STATUS_OK)
        pace_learn_compiling(&member->state->pace, member->configuration,
                             trial->compile_s + MAX(first_s - trial->expected_s, 0));
    return true;
}

/* The first run compiles, verifies, and tells how long the rest will really take. */
static bool admit(struct batch *batch, struct member *member, struct error *error)
{
    const struct configuration *configuration = member->configuration;
    struct trial *trial = &member->trial;
    struct pace *pace = &member->state->pace;
    const char *unavailable =
        target_kernel(configuration->target, configuration->request.kernel)->unavailable;

    batch_tick(batch, member);
    if (unavailable[0])
        trial_end(trial, STATUS_UNSUPPORTED, "%s", unavailable);
    else if (configuration->task->work == 0)
        trial_end(
            trial, STATUS_SKIPPED, "%s",
            workload_phrase(configuration->target->workload, "the {task} or the {dataset} is empty")
                .text);
    else if (!estimate(batch, member, error) || !rehearse(member, error))
        return false;
    batch_tick(batch, member);
    if (trial->status != STATUS_OK)
        return true;

    pace_learn_speed(pace, configuration, trial);
    /* A slight overrun is better than throwing the set-up away. */
    const double cost_s = trial->expected_s * pace_further_runs(pace);
    if (cost_s > configuration->limit_s / 4)
        skip_if_too_slow(member, cost_s);
    if (trial->status == STATUS_OK)
        member->state->reserved_s += cost_s;
    return true;
}

/* An equal share, with later batches, of the budget that nothing has a claim on. */
static double allowance_s(const struct batch *batch)
{
    const struct plan *plan = batch->sweep->plan;
    const struct target_state *state = batch->members[0].state;
    const double spare_s =
        target_spare_s(state, plan, plan->inputs.method.budget_s) - state->reserved_s;
    return MIN(MAX(spare_s, 0) / (double)(later_work(state, plan).batches + 2), REFINING_LIMIT_S);
}

/* Verifying left the devices idle. One member of each runner warms it up for the others. */
static bool warm_up(struct batch *batch, double limit_s, struct error *error)
{
    const struct runner *warm = NULL;
    for (struct member *member = batch->members; member < batch->members + batch->count; member++) {
        if (member->trial.runner == warm)
            continue;
        if (!trial_warm_up(&member->trial, limit_s, error))
            return false;
        if (member->trial.status == STATUS_OK)
            warm = member->trial.runner;
    }
    return true;
}

/* All stay in the rounds until all have settled, so that all meet the same conditions. */
static bool needs_round(const struct batch *batch, size_t round, double refining_left_s)
{
    const struct method *method = &batch->sweep->plan->inputs.method;
    if (method->repeats)
        return round < (size_t)method->repeats;
    if (round < SAMPLES_MIN)
        return true;

    double round_s = 0;
    bool is_settled = true;
    for (const struct member *member = batch->members; member < batch->members + batch->count;
         member++)
        if (member->trial.status == STATUS_OK) {
            round_s += member->trial.expected_s;
            is_settled = is_settled && trial_is_settled(&member->trial, method->precision);
        }
    return !is_settled && round < ROUNDS_MAX && round_s <= refining_left_s;
}

static bool sample(struct batch *batch, double allowed_s, struct error *error)
{
    struct trial **trials = allocate(batch->count, sizeof(struct trial *), error);
    if (!trials)
        return false;
    for (size_t i = 0; i < batch->count; i++)
        trials[i] = &batch->members[i].trial;

    bool ok = true;
    double refining_since_s = now_s();
    for (size_t round = 0; ok && needs_round(batch, round, refining_since_s + allowed_s - now_s());
         round++) {
        ok = trials_sample_round(trials, batch->count, round, error);
        batch_tick(batch, &batch->members[0]);
        if (round < SAMPLES_MIN)
            refining_since_s = now_s();
    }
    free(trials);
    return ok;
}

bool batch_measure(struct batch *batch, struct error *error)
{
    for (size_t i = 0; i < batch->count; i++)
        if (!admit(batch, &batch->members[i], error))
            return false;

    const double allowed_s = allowance_s(batch);
    const double warm_up_s = MIN(MAX(allowed_s / 4, 0.1), WARM_UP_LIMIT_S);
    if (!warm_up(batch, warm_up_s, error) || !sample(batch, allowed_s, error))
        return false;

    for (struct member *member = batch->members; member < batch->members + batch->count; member++) {
        member->state->reserved_s = 0;
        trial_review(&member->trial);
        pace_learn_speed(&member->state->pace, member->configuration, &member->trial);
    }
    return true;
}

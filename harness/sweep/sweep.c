#include "harness/sweep/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "harness/sweep/batch.h"
#include "harness/sweep/recorder.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/terminal.h"

static struct target_state *state_of(const struct sweep *sweep,
                                     const struct configuration *configuration)
{
    return &sweep->states[configuration->target - sweep->plan->inputs.targets->items];
}

static bool is_ok_result_of(const struct record *record, const char *id)
{
    return record->status == STATUS_OK && record->checksum && strcmp(record->workload_id, id) == 0;
}

/* What was measured before a --resume is done, and new answers must agree with its answers. */
static bool adopt_records(struct sweep *sweep, const struct results *earlier, struct error *error)
{
    for (size_t i = 0; i < earlier->record_count; i++) {
        const struct record *record = &earlier->records[i];
        const struct task *task = sweep->plan->configurations[record->position - 1].task;
        sweep->was_recorded[record->position - 1] = true;
        if (is_ok_result_of(record, task->id) &&
            !verifier_adopt(&sweep->verifier, task, record->checksum, error))
            return false;
    }
    return true;
}

static bool open_sweep(struct sweep *sweep, const struct results *earlier, struct error *error)
{
    const struct plan *plan = sweep->plan;
    const struct plan_inputs *inputs = &plan->inputs;
    sweep->states = allocate(inputs->targets->count, sizeof *sweep->states, error);
    sweep->was_recorded = allocate(plan->count, sizeof *sweep->was_recorded, error);
    if (!sweep->states || !sweep->was_recorded)
        return false;
    for (size_t first = 0; first < plan->count; first = plan_target_end(plan, first)) {
        struct target_state *state = state_of(sweep, &plan->configurations[first]);
        state->pace.method = &inputs->method;
        state->next = first;
        state->end = plan_target_end(plan, first);
    }
    sweep->verifier.limit_s = method_verifying_limit_s(&inputs->method);
    return adopt_records(sweep, earlier, error);
}

static bool serves(const struct runner *runner, const struct configuration *configuration)
{
    return runner->target == configuration->target && runner->input == configuration->task->input;
}

/* Ends every worker but the one that `next`, if not NULL, will use. */
static void close_runners(struct sweep *sweep, const struct configuration *next)
{
    size_t kept = 0;
    for (size_t i = 0; i < sweep->runner_count; i++) {
        struct runner *runner = sweep->runners[i];
        if (next && serves(runner, next)) {
            sweep->runners[kept++] = runner;
        } else {
            worker_destroy(runner->worker);
            free(runner);
        }
    }
    sweep->runner_count = kept;
}

static void close_sweep(struct sweep *sweep)
{
    close_runners(sweep, NULL);
    free(sweep->runners);
    verifier_free(&sweep->verifier);
    free(sweep->states);
    free(sweep->was_recorded);
    progress_clear(&sweep->progress);
}

static struct runner *runner_for(struct sweep *sweep, const struct configuration *configuration,
                                 struct error *error)
{
    for (size_t i = 0; i < sweep->runner_count; i++)
        if (serves(sweep->runners[i], configuration))
            return sweep->runners[i];
    if (!reserve(&sweep->runners, &sweep->runner_capacity, sweep->runner_count + 1,
                 sizeof(struct runner *), error))
        return NULL;
    struct runner *runner = allocate(1, sizeof *runner, error);
    if (!runner)
        return NULL;
    sweep->runners[sweep->runner_count++] = runner;
    return plan_open_runner(runner, &sweep->plan->inputs, configuration->target,
                            configuration->task->input, &sweep->verifier, error)
               ? runner
               : NULL;
}

static bool enlist(struct sweep *sweep, const struct configuration *configuration,
                   struct member *member, struct error *error)
{
    struct runner *runner = runner_for(sweep, configuration, error);
    *member = (struct member){configuration,
                              state_of(sweep, configuration),
                              {runner, configuration->task, .request = configuration->request}};
    return runner;
}

/* This batch's answers may have shown that those of an earlier one were wrong. */
static bool review_records(const struct trial *trial, struct journal *journal, struct error *error)
{
    const struct verifier *verifier = trial->runner->verifier;
    if (!verifier_has_seen_dispute(verifier, trial->task))
        return true;
    for (size_t i = 0; i < journal->results.record_count; i++) {
        struct record *record = &journal->results.records[i];
        char reason[REASON_SIZE];
        if (!is_ok_result_of(record, trial->task->id) ||
            !verifier_retracts(verifier, trial->task, record->checksum, reason))
            continue;
        journal_note_change(journal);
        if (!record_retract(record, STATUS_WRONG, reason, error))
            return false;
    }
    return true;
}

static void tell_settings(struct batch *batch)
{
    progress_clear(&batch->sweep->progress);
    for (size_t i = 0; i < batch->count; i++) {
        const struct trial *trial = &batch->members[i].trial;
        const struct device *device = trial->runner->target->device;
        const struct settings *used = trial_settings(trial);
        print_line(stderr, "%s: %s on %s (%s): %s%s%s", task_phrase(trial->task).text,
                   device->backend->name, device->info.name, settings_describe(used).text,
                   status_name(trial->status), used->fallback[0] ? "; fallback: " : "",
                   used->fallback);
    }
}

static bool record_batch(struct batch *batch, struct journal *journal, struct error *error)
{
    struct results *results = &journal->results;
    const size_t first = results->record_count;
    for (const struct member *member = batch->members; member < batch->members + batch->count;
         member++)
        if (!review_records(&member->trial, journal, error) ||
            !record_trial(results, batch->sweep->plan, member->configuration, &member->trial,
                          error))
            return false;
    return batch_add_extras(batch, &results->records[first], error) &&
           batch_add_reduced(batch, &results->records[first], error);
}

static bool measure_and_save(struct batch *batch, struct journal *journal, struct error *error)
{
    const double start_s = batch->sweep->charged_until_s = now_s();
    const bool is_warm = batch->members->trial.runner->warm_starts > 0;
    if (!batch_measure(batch, error) || !record_batch(batch, journal, error))
        return false;
    if (batch->sweep->plan->inputs.method.is_verbose)
        tell_settings(batch);
    if (!journal_save(journal, error))
        return false;
    if (is_warm) /* a worker's first batch has costs that do not recur */
        batch_learn_overhead(batch, now_s() - start_s);
    return true;
}

static bool run_batch(struct sweep *sweep, size_t first, size_t end, struct journal *journal,
                      struct error *error)
{
    const struct configuration *configurations = &sweep->plan->configurations[first];
    struct batch batch = {sweep, allocate(end - first, sizeof *batch.members, error), 0};
    bool ok = batch.members;
    close_runners(sweep, configurations);
    for (size_t i = 0; ok && i < end - first; i++)
        if (!sweep->was_recorded[first + i])
            ok = enlist(sweep, &configurations[i], &batch.members[batch.count++], error);
    ok = ok && (batch.count == 0 || measure_and_save(&batch, journal, error));

    for (size_t i = 0; i < batch.count; i++)
        trial_free(&batch.members[i].trial);
    free(batch.members);
    return ok;
}

bool sweep_run(const struct plan *plan, struct journal *journal, struct error *error)
{
    struct sweep sweep = {.plan = plan};
    bool ok = open_sweep(&sweep, &journal->results, error);
    while (ok && sweep.done < plan->count) {
        const size_t first = sweep.done, end = plan_batch_end(plan, first);
        for (size_t i = first; i < end; i++)
            state_of(&sweep, &plan->configurations[i])->next = i + 1;
        ok = run_batch(&sweep, first, end, journal, error);
        sweep.done = end;
    }
    close_sweep(&sweep);
    return ok && journal_finish(journal, error);
}

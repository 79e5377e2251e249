/* A kernel that is too slow for any task of a dataset still gets a figure, from a part of one task.
 * Its record stays skipped and has no rate, so nothing takes that figure for the whole task's. */
#include <string.h>

#include "harness/sweep/batch.h"
#include "harness/sweep/recorder.h"
#include "support/basics.h"

/* The runs take this share of the device's remaining time, within these bounds for each. */
static const double TIME_SHARE = 0.125, RUN_MIN_S = 0.05, RUN_MAX_S = 2;

/* Finding out that a device is too slow can use up a small budget. Its first figure is worth this
 * much more. */
static const double FIRST_FIGURE_S = 4;

/* The dataset of the kernel's latest figure. */
static char *dataset_with_figure(const struct member *member)
{
    const struct target *target = member->configuration->target;
    const struct kernel_info *kernel = target_kernel(target, member->configuration->request.kernel);
    return member->state->datasets_with_figure[kernel - target->kernels.items];
}

static void note_figure(const struct member *member)
{
    memcpy(dataset_with_figure(member), member->trial.task->input->dataset_id, HASH_TEXT_SIZE);
}

static double time_left_s(const struct member *member)
{
    const struct target_state *state = member->state;
    const double left_s = member->configuration->limit_s - state->pace.spent_s;
    for (int kernel = 0; kernel < KERNELS_MAX; kernel++)
        if (state->datasets_with_figure[kernel][0])
            return left_s;
    return MAX(left_s, FIRST_FIGURE_S);
}

/* 0 if the task has no parts, or there is no time for even a small one. */
static double affordable_work(const struct member *member)
{
    const struct configuration *configuration = member->configuration;
    const struct pace *pace = &member->state->pace;
    const double left_s = time_left_s(member);
    const double run_s = MIN(TIME_SHARE * left_s / (1 + SAMPLES_MIN), RUN_MAX_S);
    if (!configuration->target->workload->shrink || configuration->task->work == 0)
        return 0;
    if (run_s < RUN_MIN_S || pace_compile_s(pace, configuration) > left_s / 2 ||
        !pace_knows(pace, configuration))
        return 0;
    return (double)configuration->task->work * run_s / pace_run_s(pace, configuration);
}

/* A workload may have no part as small as was asked for. */
static bool fits(const struct member *member, const struct task *part)
{
    const struct configuration *configuration = member->configuration;
    const struct pace *pace = &member->state->pace;
    const double share = (double)part->work / (double)configuration->task->work;
    return share > 0 && share < 1 &&
           (1 + SAMPLES_MIN) * share * pace_run_s(pace, configuration) < time_left_s(member);
}

static bool measure_part(const struct plan_inputs *inputs, const struct member *member,
                         const struct task *part, struct record *record, struct error *error)
{
    const struct configuration *configuration = member->configuration;
    struct verifier verifier = {.limit_s = method_verifying_limit_s(&inputs->method)};
    struct runner runner;
    struct trial trial = {&runner, part, .request = configuration->request};
    bool ok =
        plan_open_runner(&runner, inputs, configuration->target, part->input, &verifier, error);
    for (int i = 0; ok && i < SAMPLES_MIN; i++)
        ok = trial_sample(&trial, error);
    ok = ok && record_part(record, &trial, error);
    trial_free(&trial);
    worker_destroy(runner.worker);
    verifier_free(&verifier);
    return ok;
}

static bool add_reduced(const struct batch *batch, const struct member *member,
                        struct record *record, struct error *error)
{
    const struct task *task = member->trial.task;
    const struct workload *workload = task->input->workload;
    struct input *small = NULL;
    const bool ok =
        workload->shrink(task, affordable_work(member), &small, error) &&
        (!small || !fits(member, small->tasks) ||
         measure_part(&batch->sweep->plan->inputs, member, small->tasks, record, error));
    inputs_free(small);
    return ok;
}

static bool lacks_figure(const struct member *member, const struct record *record)
{
    return record->status == STATUS_SKIPPED &&
           strcmp(dataset_with_figure(member), member->trial.task->input->dataset_id) != 0;
}

/* Of the skipped settings of this member's kernel and task, those that were found fastest. */
static size_t most_promising(const struct batch *batch, const struct record *records, size_t first)
{
    const struct member *like = &batch->members[first];
    const struct pace *pace = &like->state->pace;
    size_t best = first;
    for (size_t i = first + 1; i < batch->count; i++) {
        const struct member *other = &batch->members[i];
        if (other->trial.task == like->trial.task && records[i].status == STATUS_SKIPPED &&
            dataset_with_figure(other) == dataset_with_figure(like) &&
            pace_knows(pace, other->configuration) &&
            pace_run_s(pace, other->configuration) <
                pace_run_s(pace, batch->members[best].configuration))
            best = i;
    }
    return best;
}

bool batch_add_reduced(struct batch *batch, struct record *records, struct error *error)
{
    for (size_t i = 0; i < batch->count; i++)
        if (records[i].status == STATUS_OK)
            note_figure(&batch->members[i]);
    for (size_t i = 0; i < batch->count; i++) {
        if (!lacks_figure(&batch->members[i], &records[i]) ||
            affordable_work(&batch->members[i]) < 1)
            continue;
        const size_t best = most_promising(batch, records, i);
        if (!add_reduced(batch, &batch->members[best], &records[best], error))
            return false;
        if (records[best].reduced.rate > 0)
            note_figure(&batch->members[best]);
        batch_tick(batch, &batch->members[best]);
    }
    return true;
}

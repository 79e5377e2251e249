#include "harness/tune/tuner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/sweep/pace.h"
#include "support/memory.h"

/* About what a descent takes, counted in runs with the default settings. */
static const double RUNS_PER_TASK = 200;

const struct input *next_problem(const struct input *input)
{
    const char *problem = or_empty(input->problem);
    while (input && strcmp(or_empty(input->problem), problem) == 0)
        input = input->next;
    return input;
}

/* Adds a finding for each distinct size above 0. */
static bool list_tasks(const struct input *input, struct tuned_target *tuned, struct error *error)
{
    const struct task **tasks = input_tasks_by_size(input, error);
    const bool ok =
        tasks && reserve(&tuned->findings, &tuned->finding_capacity,
                         tuned->finding_count + input->task_count, sizeof *tuned->findings, error);
    for (size_t i = 0; ok && i < input->task_count; i++)
        if (tasks[i]->size > (i ? tasks[i - 1]->size : 0))
            tuned->findings[tuned->finding_count++] = (struct finding){.task = tasks[i]};
    free(tasks);
    return ok;
}

static const struct task *same_task_in(const struct input *input, const struct task *task)
{
    return &input->tasks[task - task->input->tasks];
}

/* Moves the findings of `base` to the largest of its scaled-up inputs that the budget allows:
 * settings that suit a half-empty device may not suit a full one. */
static bool scale_up(const struct sweep_setup *setup, const struct target *target,
                     const struct input *base, struct finding *findings, size_t count,
                     struct error *error)
{
    const struct input *largest = base;
    while (largest->next && largest->next->is_scaled_up)
        largest = largest->next;
    if (largest == base || count == 0)
        return true;

    const struct plan_inputs inputs = sweep_setup_inputs(setup);
    struct pace pace = {.method = &setup->method};
    struct configuration configuration = {
        .target = target,
        .task = same_task_in(largest, findings->task),
        .request = selection_settings(&setup->options.selection, target_kernel(target, "auto"))};
    if (!pace_probe(&pace, &configuration, &inputs, error))
        return false;
    for (const struct input *input = base->next; input != largest->next; input = input->next) {
        double seconds = 0;
        for (size_t i = 0; i < count; i++) {
            configuration.task = same_task_in(input, findings[i].task);
            seconds += RUNS_PER_TASK * pace_run_s(&pace, &configuration);
        }
        for (size_t i = 0; seconds <= setup->method.budget_s && i < count; i++)
            findings[i].task = same_task_in(input, findings[i].task);
    }
    return true;
}

static int by_size(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    return COMPARE(a->task->size, b->task->size);
}

static bool choose_tasks(const struct sweep_setup *setup, struct tuned_target *tuned,
                         struct error *error)
{
    const struct input *end = next_problem(tuned->input);
    for (const struct input *input = tuned->input; input != end; input = input->next) {
        const size_t first = tuned->finding_count;
        if (!input->is_scaled_up && (!list_tasks(input, tuned, error) ||
                                     !scale_up(setup, tuned->target, input, tuned->findings + first,
                                               tuned->finding_count - first, error)))
            return false;
    }
    if (tuned->finding_count > 0) {
        qsort(tuned->findings, tuned->finding_count, sizeof *tuned->findings, by_size);
        tuned->input = tuned->findings->task->input;
    }
    return true;
}

static void show_progress(struct progress *progress, const struct tuned_target *tuned, size_t index,
                          double spent_s)
{
    const struct device *device = tuned->target->device;
    const double to_do = (double)(tuned->finding_count - index);
    char activity[400];
    SET_TEXT(activity, "tuning %s, %s, on %s", device->backend->name,
             task_phrase(tuned->findings[index].task).text, device->info.name);
    progress_show(progress, index, tuned->finding_count,
                  index ? spent_s / (double)index * to_do : NAN, activity);
}

bool tuner_tune(const struct sweep_setup *setup, struct verifier *verifier,
                struct tuned_target *tuned, struct error *error)
{
    const double start_s = now_s();
    const struct plan_inputs inputs = sweep_setup_inputs(setup);
    struct progress progress = {0};
    struct runner runner = {0};
    const struct settings *hint = NULL;
    double lost_s = 0;

    bool ok = choose_tasks(setup, tuned, error);
    for (size_t i = 0; ok && i < tuned->finding_count; i++) {
        struct finding *finding = &tuned->findings[i];
        const double spent_s = now_s() - start_s;
        show_progress(&progress, tuned, i, spent_s);
        if (runner.input != finding->task->input) {
            lost_s += runner.lost_s;
            worker_destroy(runner.worker);
            ok = plan_open_runner(&runner, &inputs, tuned->target, finding->task->input, verifier,
                                  error);
        }
        const double left_s = setup->method.budget_s - spent_s + lost_s + runner.lost_s;
        ok = ok && descent_find(&runner, finding->task, &setup->options, hint,
                                left_s / (double)(tuned->finding_count - i), finding, error);
        if (finding->has_winner)
            hint = &finding->winner.request;
    }
    progress_clear(&progress);
    worker_destroy(runner.worker);
    tuned->seconds = now_s() - start_s;
    return ok;
}

void tuner_review(const struct verifier *verifier, struct tuned_target *tuned)
{
    for (size_t i = 0; i < tuned->finding_count; i++) {
        struct finding *finding = &tuned->findings[i];
        char reason[REASON_SIZE];
        if (!finding->has_winner ||
            !verifier_retracts(verifier, finding->task, finding->hash, reason))
            continue;
        finding->has_winner = false;
        finding->failed++;
        SET_TEXT(finding->first_failure, "the winner: wrong: %s", reason);
    }
}

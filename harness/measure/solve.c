#include "harness/measure/solve.h"

#include <stdlib.h>
#include <string.h>

#include "harness/devices/axes.h"
#include "harness/devices/together.h"
#include "harness/devices/tuning.h"
#include "harness/measure/reproducer.h"
#include "harness/measure/verifier.h"
#include "harness/worker/process_team.h"
#include "support/memory.h"

#define FIELD(name) .offset = offsetof(struct solve_options, name)

const struct option_spec solve_options[] = {
    {"tuning", .kind = OPTION_PATH, FIELD(tuning_path), .value_name = "FILE",
     .help = "Use the kernel and settings that 'swbench tune' found.", .excludes = SETTING_FLAGS,
     .why_not_both = "--tuning chooses the kernel and its settings; give one or the other"},
    {"timeout", .kind = OPTION_REAL, FIELD(timeout_s), .value_name = "SECONDS", .lowest = 0.001,
     .highest = 1e7, .help = "Give up on an answer that takes longer (default: no limit)."},
    {"verbose", 'v', OPTION_FLAG, FIELD(verbose),
     .help = "Say on standard error where and how each answer was computed."},
    {0},
};

struct solving {
    const struct solve_request *request;
    const struct agenda *agenda;
    struct tuning tuning;
    const struct target *target;
    const struct kernel_info *kernel;
    struct verifier verifier;
    struct process_team *team;
    void *copy; /* of an answer */
};

/* One task's, which stays while the team goes on to the next. */
struct solution {
    struct team_result result;
    struct settings settings;
    char hash[HASH_TEXT_SIZE]; /* only if it is checked or told */
};

static bool choose_target(struct solving *solving, const struct targets *targets,
                          struct error *error)
{
    unsigned best = 0, merit;
    for (const struct target *target = targets->items; target < targets->items + targets->count;
         target++) {
        const struct kernel_info *kernel =
            selection_likeliest(&solving->request->options->selection, target, &merit);
        if (merit > best) {
            best = merit;
            solving->target = target;
            solving->kernel = kernel;
        }
    }
    if (!solving->kernel)
        return fail_input(error, "no selected device has a kernel to run");
    if (solving->kernel->unavailable[0])
        return fail_input(error, "%s cannot run the kernel %s: %s",
                          solving->target->device->info.name, solving->kernel->name,
                          solving->kernel->unavailable);
    return true;
}

static struct settings settings_for(const struct solving *solving, const struct task *task)
{
    const struct solve_options *options = solving->request->options;
    struct settings settings = selection_settings(&options->selection, solving->kernel);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        if (solving->kernel->choices[tunable][0] || solving->target->members)
            settings.tunables[tunable] = (int)options->tunables[tunable];
    tuning_apply(&solving->tuning, solving->target, task, &settings);
    return settings;
}

static const char *name_of(const struct task *task)
{
    return task->name ? task->name : task->input->workload->name;
}

static void tell_settings(const struct target *target, const struct task *task,
                          const struct solution *solution)
{
    const struct device *device = target->device;
    const struct team_result *result = &solution->result;
    const struct settings *settings = &solution->settings;
    fprintf(stderr, "%s: %s on %s (%s): %.3g s", name_of(task), device->backend->name,
            device->info.name, settings_describe(settings).text, result->wall_s);
    if (task->input->workload->is_exact)
        fprintf(stderr, ", checksum %s", solution->hash);
    for (size_t i = 0; i < target->member_count; i++)
        fprintf(stderr, "%s%.0f%%", i ? " + " : ", shares ", 100 * result->report.shares[i]);
    fputc('\n', stderr);
    if (settings->fallback[0])
        fprintf(stderr, "%s: fallback: %s\n", name_of(task), settings->fallback);
}

static bool check_answer(struct solving *solving, const struct task *task,
                         struct solution *solution, struct error *error)
{
    const struct solve_request *request = solving->request;
    const struct input *input = task->input;
    const void *answer = solution->result.answer;
    const size_t index = (size_t)(task - input->tasks), last = input->task_count - 1;
    const bool is_checked =
        index == last || index % DIVIDE_UP(last, MAX(request->checked_tasks, 2) - 1) == 0;
    char fault[REASON_SIZE] = "";
    if (is_checked || request->options->verbose)
        answer_hash(input, answer, solution->hash);
    if (is_checked &&
        !verifier_check(&solving->verifier, task, answer, solution->hash, fault, error))
        return false;
    if (!fault[0])
        return true;
    reproducer_print(solving->agenda, &request->options->selection, solving->target, task,
                     &solution->settings);
    return fail(error, "wrong %s for %.100s: %s",
                workload_phrase(input->workload, "{answers}").text, name_of(task), fault);
}

static bool submit(struct solving *solving, const struct task *task, struct error *error)
{
    const struct settings settings = settings_for(solving, task);
    return process_team_submit(solving->team, task, &settings, solving->request->options->timeout_s,
                               error);
}

/* The devices go on to the next task, or close, while this one's answer is checked and taken. */
static bool collect(struct solving *solving, const struct task *task, struct solution *solution,
                    struct error *error)
{
    const struct input *input = task->input;
    struct team_result *result = &solution->result;
    if (!process_team_collect(solving->team, result, error))
        return false;
    solution->settings = *result->settings;
    if (task + 1 == input->tasks + input->task_count) {
        process_team_dismiss(solving->team);
        return true;
    }
    result->answer = memcpy(solving->copy, result->answer, input->answer_words * sizeof(uint32_t));
    return submit(solving, task + 1, error);
}

static bool solve_task(struct solving *solving, const struct task *task, struct error *error)
{
    const struct solve_request *request = solving->request;
    const struct device *device = solving->target->device;
    struct solution solution;
    if ((task == task->input->tasks && !submit(solving, task, error)) ||
        !collect(solving, task, &solution, error) ||
        !check_answer(solving, task, &solution, error)) {
        error_prefix(error, "%s on %s", device->backend->name, device->info.name);
        return false;
    }
    if (request->options->verbose)
        tell_settings(solving->target, task, &solution);
    return request->take(request->context, task, solution.result.answer, error);
}

static bool solve_tasks(struct solving *solving, const struct input *input, struct error *error)
{
    const struct target *target = solving->target;
    const struct process_team_setup setup = {
        target, input, .caps = selection_caps(&solving->request->options->selection)};
    for (size_t i = 0; i < target_team_size(target); i++)
        tuning_check_target(&solving->tuning, target_member(target, i));
    bool ok = (solving->team = process_team_open(&setup, error)) &&
              (input->task_count == 1 ||
               (solving->copy = allocate(input->answer_words, sizeof(uint32_t), error)));
    for (size_t i = 0; ok && i < input->task_count && !ferror(stdout); i++)
        ok = solve_task(solving, &input->tasks[i], error);
    process_team_close(solving->team);
    free(solving->copy);
    return ok;
}

static bool discover(const struct solving *solving, const struct selection *selection,
                     struct targets *targets, struct error *error)
{
    struct process *scout = solving->request->scout;
    if (!scout)
        return selection_discover(selection, solving->agenda, DISCOVERY_TIMEOUT_S, targets, error);
    return scout_receive(scout, &targets->inventory, error) &&
           selection_apply(selection, solving->agenda, targets, error);
}

bool solve(const struct agenda *agenda, const struct solve_request *request, struct error *error)
{
    const struct solve_options *options = request->options;
    struct solving solving = {request, agenda, .verifier.work_max = request->checked_work};
    struct targets targets = {0};
    struct selection selection = options->selection;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        selection.given_tunables |= options->tunables[tunable] ? 1U << tunable : 0;
    const bool ok =
        (!options->tuning_path || tuning_read(&solving.tuning, options->tuning_path, error)) &&
        discover(&solving, &selection, &targets, error) &&
        together_gather(&targets, &selection, &solving.tuning, error) &&
        choose_target(&solving, &targets, error) &&
        solve_tasks(&solving, agenda->items->inputs, error);
    verifier_free(&solving.verifier);
    targets_free(&targets);
    tuning_free(&solving.tuning);
    return ok;
}

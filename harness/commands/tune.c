#include <stdio.h>
#include <stdlib.h>

#include "harness/cli/command.h"
#include "harness/sweep/claim.h"
#include "harness/tune/summary.h"
#include "support/interrupt.h"
#include "support/memory.h"

struct tune_options {
    struct sweep_options sweep;
    const char *output;
    bool force;
};

#define FIELD(name) .offset = offsetof(struct tune_options, name)

static const struct option_spec output_options[] = {
    {"output", 'o', OPTION_PATH, FIELD(output), .value_name = "FILE",
     .help = "The tuning file (default: tuning.json)."},
    {"force", .kind = OPTION_FLAG, FIELD(force), .help = "Replace the tuning file if it exists."},
    {"budget", .kind = OPTION_REAL, FIELD(sweep.budget_s), .value_name = "SECONDS",
     .help = "Time for each device of each backend, after which nothing new is tried (default: "
             "300).",
     .lowest = 0.001, .highest = 1e7},
    {0},
};

struct job {
    const struct tune_options *options;
    struct sweep_setup setup;
    struct claim claim;
    struct verifier verifier;
    struct tuned_target *tuned;
    size_t count, capacity;
};

static bool prepare(struct job *job, const struct invocation *invocation, struct error *error)
{
    const struct tune_options *options = job->options;
    struct sweep_setup *setup = &job->setup;
    if (!sweep_setup_resolve(setup, &options->sweep, &invocation->workloads, &invocation->given,
                             error) ||
        !sweep_setup_check_output(setup, options->output, error) ||
        !claim_take(&job->claim, options->output, error))
        return false;
    if (job->claim.has_content && !options->force)
        return fail_input(error, "%s exists; --force replaces it", options->output);

    /* A preset's axes are for plotting. Only flags narrow the search. */
    setup->options.axes = options->sweep.axes;
    setup->options.selection.kernels = options->sweep.selection.kernels;
    setup->method.counters = NULL;
    return sweep_setup_load(setup, error);
}

/* The file is saved after each problem. */
static bool tune_target(struct job *job, const struct target *target, struct error *error)
{
    for (const struct input *input = agenda_inputs(&job->setup.agenda, target->workload); input;
         input = next_problem(input)) {
        if (!reserve(&job->tuned, &job->capacity, job->count + 1, sizeof *job->tuned, error))
            return false;
        job->tuned[job->count] = (struct tuned_target){.target = target, .input = input};
        if (!tuner_tune(&job->setup, &job->verifier, &job->tuned[job->count++], error))
            return false;
        for (size_t i = 0; i < job->count; i++)
            tuner_review(&job->verifier, &job->tuned[i]);
        if (!summary_write(&job->setup, job->tuned, job->count, job->options->output, error))
            return false;
    }
    return true;
}

static bool tune_devices(struct job *job, struct error *error)
{
    const struct targets *targets = &job->setup.targets;
    job->verifier.limit_s = method_verifying_limit_s(&job->setup.method);
    interrupt_catch();
    for (size_t i = 0; i < targets->count; i++)
        if (target_is_tunable(&targets->items[i]) && !tune_target(job, &targets->items[i], error))
            return false;
    if (job->count == 0)
        return fail_input(error, "the selected devices have no settings to tune");

    size_t failed = 0;
    for (size_t i = 0; i < job->count; i++) {
        summary_print(&job->tuned[i]);
        for (size_t k = 0; k < job->tuned[i].finding_count; k++)
            failed += job->tuned[i].findings[k].failed;
    }
    fflush(stdout);
    fprintf(stderr, "To use these settings: swbench run --tuning %s\n", job->options->output);
    return failed == 0 || fail(error, "%zu settings failed, and were left out", failed);
}

static bool tune(const struct invocation *invocation, struct error *error)
{
    struct job *job = allocate(1, sizeof *job, error);
    if (!job)
        return false;
    job->options = invocation->options;
    const bool ok = prepare(job, invocation, error) && tune_devices(job, error);

    for (size_t i = 0; i < job->count; i++)
        free(job->tuned[i].findings);
    free(job->tuned);
    verifier_free(&job->verifier);
    claim_release(&job->claim);
    sweep_setup_free(&job->setup);
    free(job);
    return ok;
}

const struct command tune_command = {
    .name = "tune",
    .position = 30,
    .summary = "Find the best settings for each device",
    .description =
        "Searches kernel, work-group size, lanes, rows, threads and groups for each device and "
        "size, dropping clear losers early and never picking a setting with a wrong answer. "
        "--kernel and the axes narrow the search; by default it covers all that a device offers.",
    .examples =
        (const char *const[]){
            "swbench tune --device gpu -o tuning.json",
            "swbench tune --backend opencl --size 200,1000,5000 --budget 120 --force",
            "swbench run --tuning tuning.json", NULL},
    .groups =
        (const struct option_group[]){
            {"Output and time", .options = output_options},
            {"Selection", selection_options,
             .offset = offsetof(struct tune_options, sweep.selection)},
            {AXES_TITLE, axis_options, .offset = offsetof(struct tune_options, sweep.axes)},
            {"Failing devices", timeout_options, .offset = offsetof(struct tune_options, sweep)},
            {0}},
    .takes = TAKES_ANY_WORKLOAD,
    .defaults = &(const struct tune_options){.sweep.budget_s = 300, .output = "tuning.json"},
    .options_size = sizeof(struct tune_options),
    .run = tune,
};

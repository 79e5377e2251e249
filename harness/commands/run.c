#include <stdlib.h>
#include <unistd.h>

#include "harness/cli/command.h"
#include "harness/present/text/plan.h"
#include "harness/present/text/ranking.h"
#include "harness/present/text/table.h"
#include "harness/present/text/wrong.h"
#include "harness/sweep/sweep.h"
#include "support/basics.h"
#include "support/interrupt.h"
#include "support/memory.h"

enum {
    SHARDS_MAX = 10000
};

struct run_options {
    struct sweep_options sweep;
    const char *output, *label, *revision, *shard;
    bool resume, force, dry_run, ranks;
};

#define FIELD(name) .offset = offsetof(struct run_options, name)

static const struct option_spec output_options[] = {
    {"output", 'o', OPTION_PATH, FIELD(output), .value_name = "FILE",
     .help = "The result file (default: swbench-DATE-TIME.json)."},
    {"label", .kind = OPTION_TEXT, FIELD(label), .value_name = "TEXT",
     .help = "A name for this run, kept in the result file."},
    {"revision", .kind = OPTION_TEXT, FIELD(revision), .value_name = "TEXT",
     .help = "The version of a driver, or of whatever else is tracked: history and the trackers "
             "follow it in place of swbench's commit."},
    {"resume", .kind = OPTION_FLAG, FIELD(resume), .excludes = "force",
     .help = "Measure only what the result file lacks, or skipped under a smaller --budget or "
             "--timeout; if there is no such file, start it."},
    {"force", .kind = OPTION_FLAG, FIELD(force), .help = "Replace the result file if it exists."},
    {"shard", .kind = OPTION_TEXT, FIELD(shard), .value_name = "I/N",
     .help = "Measure part I, counted from 0, of N parts of about equal cost."},
    {"ranking", .kind = OPTION_FLAG, FIELD(ranks),
     .help =
         "Print each backend's best on each device, fastest first, in place of the full table."},
    {"dry-run", .kind = OPTION_FLAG, FIELD(dry_run),
     .help = "Print the plan as TSV, and measure nothing."},
    {0},
};

struct job {
    const struct run_options *options;
    int shard_index, shard_count;
    char default_path[64];
    struct sweep_setup setup;
    struct plan plan;
    struct journal journal;
};

static bool read_shard(struct job *job, const char *text, struct error *error)
{
    char *slash, *end = NULL;
    const long index = strtol(text, &slash, 10);
    const long count = slash != text && *slash == '/' ? strtol(slash + 1, &end, 10) : 0;
    if (!end || *end || index < 0 || index >= count || count > SHARDS_MAX)
        return fail_input(error,
                          "--shard: '%.100s' is not I/N, with I from 0 to N - 1 and N up to %d",
                          text, SHARDS_MAX);
    job->shard_index = (int)index;
    job->shard_count = (int)count;
    return true;
}

static const char *default_path(struct job *job)
{
    const time_t now = time(NULL);
    struct tm local;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime_r(&now, &local));
    SET_TEXT(job->default_path, "swbench-%s.json", stamp);
    for (int number = 2; access(job->default_path, F_OK) == 0; number++)
        SET_TEXT(job->default_path, "swbench-%s-%d.json", stamp, number);
    return job->default_path;
}

static bool open_output(struct job *job, struct error *error)
{
    const struct run_options *options = job->options;

    if (options->resume && !options->output)
        return fail_input(error, "--resume needs the file to finish: give it with -o");
    if (options->dry_run)
        return true;

    const enum journal_mode mode = options->resume  ? JOURNAL_RESUME
                                   : options->force ? JOURNAL_REPLACE
                                                    : JOURNAL_CREATE;
    job->journal.is_shard = options->shard != NULL;
    return sweep_setup_check_output(&job->setup, options->output, error) &&
           journal_open(&job->journal, options->output ? options->output : default_path(job), mode,
                        error);
}

static bool make_plan(struct job *job, const struct invocation *invocation, struct error *error)
{
    const struct run_options *options = job->options;
    if (!read_shard(job, options->shard ? options->shard : "0/1", error) ||
        !sweep_setup_resolve(&job->setup, &options->sweep, &invocation->workloads,
                             &invocation->given, error) ||
        !open_output(job, error) || !sweep_setup_load(&job->setup, error))
        return false;
    const struct plan_inputs inputs = sweep_setup_inputs(&job->setup);
    return plan_build(&job->plan, &inputs, error) &&
           plan_keep_shard(&job->plan, job->shard_index, job->shard_count, error);
}

static bool judge(const struct results *results, struct error *error)
{
    size_t failed = 0;
    for (size_t i = 0; i < results->record_count; i++) {
        const enum status status = results->records[i].status;
        failed += status != STATUS_OK && status != STATUS_SKIPPED && status != STATUS_UNSUPPORTED;
    }
    return failed == 0 ||
           fail(error, "%zu of %zu configurations failed", failed, results->record_count);
}

static bool measure(struct job *job, char **words, struct error *error)
{
    struct journal *journal = &job->journal;
    interrupt_catch();
    const struct run_notes notes = {job->options->label, job->options->revision, words};
    if (!journal_begin(journal, &job->setup, &job->plan, notes, error))
        return false;
    if (!sweep_run(&job->plan, journal, error)) {
        const struct error cause = *error;
        return fail(error, "%s; to finish, run the same command with --resume -o %s", cause.message,
                    journal->path);
    }
    if (!(job->options->ranks ? ranking_print : table_print)(&journal->results, error))
        return false;
    fflush(stdout);
    wrong_answers_print(&job->plan, &journal->results);
    fprintf(stderr, "The results are in %s\n", journal->path);
    return judge(&journal->results, error);
}

static bool run(const struct invocation *invocation, struct error *error)
{
    struct job *job = allocate(1, sizeof *job, error);
    if (!job)
        return false;
    job->options = invocation->options;
    bool ok = make_plan(job, invocation, error);
    if (ok && job->options->dry_run)
        plan_print(&job->plan);
    else
        ok = ok && measure(job, invocation->words, error);

    journal_close(&job->journal);
    plan_free(&job->plan);
    sweep_setup_free(&job->setup);
    free(job);
    return ok;
}

const struct command run_command = {
    .name = "run",
    .position = 20,
    .summary = "Run a sweep, print a table and write the results",
    .description = "Measures the same computation for every combination of backend, device, "
                   "kernel, settings and "
                   "task, and verifies its answer. A configuration that crashes, hangs or is wrong "
                   "gets a status, and the sweep goes on. Results are saved as they come.",
    .examples =
        (const char *const[]){
            "swbench run -o quick.json", "swbench run --preset paper --device gpu -o paper.json",
            "swbench run --backend simd --threads 1,2,4,8 --size 567 -o scaling.json", NULL},
    .groups =
        (const struct option_group[]){
            {"Output", .options = output_options},
            {"Selection", selection_options,
             .offset = offsetof(struct run_options, sweep.selection)},
            {"Several devices", together_options,
             .offset = offsetof(struct run_options, sweep.selection)},
            {AXES_TITLE, axis_options, .offset = offsetof(struct run_options, sweep.axes)},
            {"Measurement", measurement_options, .offset = offsetof(struct run_options, sweep)},
            {"Failing devices", timeout_options, .offset = offsetof(struct run_options, sweep)},
            {0}},
    .takes = TAKES_ANY_WORKLOAD,
    .options_size = sizeof(struct run_options),
    .run = run,
};

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness/analysis/study/cautions.h"
#include "harness/cli/command.h"
#include "harness/results/shards.h"
#include "support/save.h"

struct merge_options {
    const char *output;
    bool force, require_complete;
};

static bool write_merged(const struct results *results, size_t duplicates,
                         const struct merge_options *options, struct error *error)
{
    char *gaps = results_write(results, options->output, error)
                     ? shards_describe_gaps(results, error)
                     : NULL;
    if (!gaps)
        return false;
    fprintf(stderr, "%swrote %s (runs: %zu, records: %zu, duplicates dropped: %zu)\n", gaps,
            is_standard_output(options->output) ? "to standard output" : options->output,
            results->run_count, results->record_count, duplicates);
    const bool is_complete = !*gaps;
    free(gaps);
    if (!check_result_answers(results, error))
        return false;
    return is_complete || !options->require_complete ||
           fail(error, "shards are missing or unfinished");
}

static bool run_merge(const struct invocation *invocation, struct error *error)
{
    const struct merge_options *options = invocation->options;
    if (!options->output)
        return fail_input(error, "merge needs a file to write: add -o FILE");
    if (!options->force && !is_standard_output(options->output) &&
        access(options->output, F_OK) == 0)
        return fail_input(error, "%s exists: choose another name, or add --force to replace it",
                          options->output);
    if (!save_check_regular(options->output, error))
        return false;

    struct results results = {0};
    size_t duplicates;
    const bool ok = results_read_all(&results, invocation->operands,
                                     (size_t)invocation->operand_count, &duplicates, error) &&
                    write_merged(&results, duplicates, options, error);
    results_free(&results);
    return ok;
}

static const struct option_spec options[] = {
    {.name = "output",
     .letter = 'o',
     .kind = OPTION_PATH,
     .offset = offsetof(struct merge_options, output),
     .value_name = "FILE",
     .help = "Write the joined results to FILE, or with - to standard output (required)."},
    {.name = "force",
     .kind = OPTION_FLAG,
     .offset = offsetof(struct merge_options, force),
     .help = "Replace FILE if it exists."},
    {.name = "require-complete",
     .kind = OPTION_FLAG,
     .offset = offsetof(struct merge_options, require_complete),
     .help = "After writing, exit with status 1 if a shard is missing or unfinished."},
    {0},
};

const struct command merge_command = {
    .name = "merge",
    .position = 100,
    .summary = "Join result files into one",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .description = "Joins result files, keeping one copy of any record that they repeat exactly. "
                   "Shards that are missing or unfinished are named, and the rest is still "
                   "written. The exit status is 1 if score checksums disagree.",
    .examples =
        (const char *const[]){"swbench merge shard-*.json -o sweep.json",
                              "swbench merge all.json today.json -o all.json --force", NULL},
    .groups = (const struct option_group[]){{"Options", .options = options}, {0}},
    .defaults = &(const struct merge_options){0},
    .options_size = sizeof(struct merge_options),
    .run = run_merge,
};

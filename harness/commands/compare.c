#include <limits.h>
#include <math.h>
#include <string.h>

#include "harness/analysis/tracking/paired.h"
#include "harness/cli/command.h"
#include "harness/present/text/circumstances.h"
#include "harness/present/text/comparison.h"

enum {
    FILES_THRESHOLD_PERCENT = 10,
    PAIRED_THRESHOLD_PERCENT = 5,
    DRIFT_PERCENT = 2,
    ROUNDS_MAX = 30,
};

/* Where the default depends on the mode, NAN or 0 stands for an option that was not given. */
struct compare_options {
    double threshold_percent, drift_percent;
    const char *format;
    bool paired;
    long rounds;
    struct text_list metrics;
    bool fail_on_missing;
};

static struct comparison_rules rules_of(const struct compare_options *options)
{
    struct comparison_rules rules = {
        .drift = (isnan(options->drift_percent) ? DRIFT_PERCENT : options->drift_percent) / 100,
        .is_paired = options->paired,
        .fails_on_missing = options->fail_on_missing,
    };
    metrics_choose(&options->metrics, rules.follows);
    const double rate_percent =
        options->paired ? PAIRED_THRESHOLD_PERCENT : FILES_THRESHOLD_PERCENT;
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
        const struct cost *cost = metric_cost(metric);
        const double usual = cost ? cost->threshold : rate_percent / 100;
        rules.thresholds[metric] =
            isnan(options->threshold_percent) ? usual : options->threshold_percent / 100;
    }
    return rules;
}

static bool read_files(const struct invocation *invocation, struct results results[2],
                       struct error *error)
{
    const struct compare_options *options = invocation->options;
    if (invocation->operand_count > 2)
        return fail_input(error, "compare takes two files; `swbench merge` joins several into one");
    if (options->rounds)
        return fail_input(error, "--rounds needs --paired");
    return results_read(&results[0], invocation->operands[0], error) &&
           results_read(&results[1], invocation->operands[1], error);
}

static bool run_programs(const struct invocation *invocation, struct results results[2],
                         struct error *error)
{
    const struct compare_options *options = invocation->options;
    if (!isnan(options->drift_percent))
        return fail_input(error, "--drift is for files: --paired measures the drift itself");
    const struct paired_setup setup = {
        .programs = {invocation->operands[0], invocation->operands[1]},
        .run_words = invocation->operands + 2,
        .run_word_count = invocation->operand_count - 2,
        .rounds_max = options->rounds ? options->rounds : ROUNDS_MAX,
        .rules = rules_of(options),
    };
    return paired_measure(&setup, results, error);
}

static bool report(const struct comparison *comparison, const char *format, struct error *error)
{
    if (strcmp(format, "markdown") == 0)
        summary_print_markdown(stdout, comparison);
    else
        summary_print_text(stdout, comparison);
    char tally[512];
    summary_tally(comparison, tally, sizeof tally);
    return !comparison_has_regression(comparison) || fail(error, "regression: %s", tally);
}

static bool run_compare(const struct invocation *invocation, struct error *error)
{
    const struct compare_options *options = invocation->options;
    struct results results[2] = {0};
    struct comparison comparison = {0};
    bool passed = (options->paired ? run_programs : read_files)(invocation, results, error) &&
                  comparison_make(&comparison, &results[0], &results[1], rules_of(options), error);
    if (passed) {
        circumstances_print(stderr, &comparison, results[0].runs, results[1].runs);
        passed = report(&comparison, options->format, error);
    }
    comparison_free(&comparison);
    results_free(&results[0]);
    results_free(&results[1]);
    return passed;
}

static const struct option_spec options[] = {
    {.name = "threshold",
     .kind = OPTION_REAL,
     .offset = offsetof(struct compare_options, threshold_percent),
     .value_name = "PERCENT",
     .help = "Count changes larger than this (default: in speed 10, or 5 with --paired; in compile "
             "time 50; in memory 10).",
     .highest = 100},
    {.name = "metric",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct compare_options, metrics),
     .value_name = "LIST",
     .help = "What to judge: speed, compile time or peak memory (default rate).",
     .choices = metric_names},
    {.name = "fail-on-missing",
     .kind = OPTION_FLAG,
     .offset = offsetof(struct compare_options, fail_on_missing),
     .help = "Exit with 1 if something that ran in BASE is absent or skipped in NEW."},
    {.name = "drift",
     .kind = OPTION_REAL,
     .offset = offsetof(struct compare_options, drift_percent),
     .value_name = "PERCENT",
     .help = "Assume this standard deviation of the machine's speed from run to run, beyond what "
             "the files show (default 2).",
     .highest = 100},
    {.name = "format",
     .kind = OPTION_TEXT,
     .offset = offsetof(struct compare_options, format),
     .value_name = "FORMAT",
     .help = "Print in this format (default text).",
     .choices = (const char *const[]){"text", "markdown", NULL}},
    {.name = "paired",
     .kind = OPTION_FLAG,
     .offset = offsetof(struct compare_options, paired),
     .help = "Take BASE and NEW as swbench binaries, and run them in alternation."},
    {.name = "rounds",
     .kind = OPTION_NUMBER,
     .offset = offsetof(struct compare_options, rounds),
     .value_name = "N",
     .help = "With --paired, run each binary at most N times (default 30).",
     .lowest = 2,
     .highest = 1000},
    {0},
};

const struct command compare_command = {
    .name = "compare",
    .position = 80,
    .summary = "Say what got slower or faster",
    .operands = "BASE NEW [-- RUN_OPTION...]",
    .min_operands = 2,
    .max_operands = INT_MAX,
    .description =
        "Matches the configurations of two result files, across versions of a driver too, and "
        "gives each change in speed with an "
        "interval and a verdict. Exits with 1 if something is slower past the threshold, gives "
        "another answer or now fails, and with 2 if there is nothing in common to compare.\n"
        "On a noisy machine use --paired, which runs the preset ci with two binaries in "
        "alternation until the answer is clear. Options after -- go to their run command.",
    .examples = (const char *const[]){"swbench compare before.json after.json",
                                      "swbench compare --format markdown before.json after.json",
                                      "swbench compare --paired old/swbench build/swbench -- "
                                      "--backend simd",
                                      NULL},
    .groups = (const struct option_group[]){{"Options", .options = options}, {0}},
    .defaults = &(const struct compare_options){NAN, NAN, .format = "text"},
    .options_size = sizeof(struct compare_options),
    .run = run_compare,
};

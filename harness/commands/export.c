#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "harness/analysis/study/cautions.h"
#include "harness/cli/command.h"
#include "harness/present/export/formats.h"

enum format {
    FORMAT_CSV,
    FORMAT_GITHUB,
    FORMAT_BENCHER,
    FORMAT_P3,
    FORMAT_P3_TOTAL,
    FORMAT_LATEX,
    FORMAT_COUNT
};

static const char *const format_names[FORMAT_COUNT + 1] = {
    [FORMAT_CSV] = "csv",           [FORMAT_GITHUB] = "github-action-benchmark",
    [FORMAT_BENCHER] = "bencher",   [FORMAT_P3] = "p3",
    [FORMAT_P3_TOTAL] = "p3-total", [FORMAT_LATEX] = "latex",
};

static bool (*const exporters[FORMAT_COUNT])(const struct export_source *, struct error *) = {
    [FORMAT_CSV] = export_csv,           [FORMAT_GITHUB] = export_github_action_benchmark,
    [FORMAT_BENCHER] = export_bencher,   [FORMAT_P3] = export_p3,
    [FORMAT_P3_TOTAL] = export_p3_total, [FORMAT_LATEX] = export_latex,
};

struct export_options {
    const char *format;
    struct text_list metrics;
    struct study_options study;
};

static bool run_export(const struct invocation *invocation, struct error *error)
{
    const struct export_options *options = invocation->options;
    if (options->metrics.count > 0 && strcmp(options->format, format_names[FORMAT_GITHUB]) != 0 &&
        strcmp(options->format, format_names[FORMAT_BENCHER]) != 0)
        return fail_input(error, "--metric is for the trackers; csv has a column for each");
    struct study_input input;
    struct results selected = {0};
    struct export_source source = {.input = &input, .selected = &selected};
    metrics_choose(&options->metrics, source.follows);
    bool done = study_input_read_all(&input, invocation->operands,
                                     (size_t)invocation->operand_count, &options->study, error) &&
                study_input_view(&input, &selected, error);
    for (enum format format = 0; done && format < FORMAT_COUNT; format++)
        if (strcmp(options->format, format_names[format]) == 0)
            done = exporters[format](&source, error);
    if (done)
        study_print_conflicts(&input.study);
    done = done && study_check_answers(&input.study, error);
    free(selected.records);
    study_input_free(&input);
    return done;
}

static const struct option_spec options[] = {
    {.name = "format",
     .kind = OPTION_TEXT,
     .offset = offsetof(struct export_options, format),
     .value_name = "FORMAT",
     .help = "Print in this format (default csv).",
     .choices = format_names},
    {.name = "metric",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct export_options, metrics),
     .value_name = "LIST",
     .help = "What a tracker gets: speed, compile time or peak memory (default rate).",
     .choices = metric_names},
    {0},
};

const struct command export_command = {
    .name = "export",
    .position = 110,
    .summary = "Convert results for other tools",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .description = "Prints results as csv (a row for each record), for the trackers "
                   "github-action-benchmark and bencher (a figure for each configuration that "
                   "ran), for the P3 Analysis Library (each backend's best setting, "
                   "task by task or as one total), or as latex (a table for a paper). "
                   "The exit status is 1 if score checksums disagree.",
    .examples =
        (const char *const[]){
            "swbench export --format csv results.json > results.csv",
            "swbench export --format p3-total --kernel portable nvidia.json amd.json", NULL},
    .groups =
        (const struct option_group[]){{"Options", .options = options},
                                      STUDY_OPTION_GROUPS(offsetof(struct export_options, study)),
                                      {0}},
    .defaults = &(const struct export_options){.format = "csv"},
    .options_size = sizeof(struct export_options),
    .run = run_export,
};

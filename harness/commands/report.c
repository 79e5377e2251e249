#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/analysis/study/cautions.h"
#include "harness/cli/command.h"
#include "harness/present/figures/plot.h"
#include "harness/present/report/report.h"
#include "support/save.h"

struct report_options {
    const char *output, *format;
    struct study_options study;
};

static const struct document_format *choose_format(const struct report_options *options)
{
    const bool is_markdown = options->format ? strcmp(options->format, "markdown") == 0
                                             : has_extension(options->output, ".md");
    return is_markdown ? &markdown_format : &html_format;
}

static bool check_output(const char *path, struct error *error)
{
    if (is_image_name(path))
        return fail_input(error,
                          "-o %s: name a .html or .md file for the report; for images and PDF, use "
                          "swbench plot --format",
                          path);

    if (!save_check_name(path, error))
        return false;

    /* `report -o *.json` would otherwise replace an hour's results with a page. */
    struct stat status;
    if (is_standard_output(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    struct results results = {0};
    struct error unreadable;
    const bool holds_results =
        has_extension(path, ".json") || results_read(&results, path, &unreadable);
    results_free(&results);
    if (holds_results)
        return fail_input(
            error, "%s is a result file; name another for the report, such as report.html", path);
    return true;
}

static bool write_output(const struct study_input *input, const struct report_options *options,
                         struct error *error)
{
    char *text = report_compose(input, choose_format(options), error);
    const bool ok = text && save_bytes(options->output, text, strlen(text), error);
    free(text);
    if (ok)
        study_input_cautions(input, study_print_caution, NULL);
    return ok;
}

static bool run_report(const struct invocation *invocation, struct error *error)
{
    const struct report_options *options = invocation->options;
    if (!check_output(options->output, error))
        return false;
    struct study_input input;
    const bool ok = study_input_read(&input, invocation->operands,
                                     (size_t)invocation->operand_count, &options->study, error) &&
                    write_output(&input, options, error) &&
                    study_check_answers(&input.study, error);
    study_input_free(&input);
    return ok;
}

static const struct option_spec output_specs[] = {
    {.name = "output",
     .letter = 'o',
     .kind = OPTION_PATH,
     .offset = offsetof(struct report_options, output),
     .value_name = "FILE",
     .help = "The file to write, as gzip if its name ends in .gz (default: -, standard output)."},
    {.name = "format",
     .kind = OPTION_TEXT,
     .offset = offsetof(struct report_options, format),
     .value_name = "FORMAT",
     .choices = (const char *const[]){"html", "markdown", NULL},
     .help = "Markdown has no figures, and suits a pull request (default: html, unless the file's "
             "name ends in .md)."},
    {0},
};

const struct command report_command = {
    .name = "report",
    .position = 70,
    .summary = "Write one self-contained page from result files",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .description =
        "Writes the findings (the devices by rank, each API's share of the native one's rate, and "
        "each "
        "backend's performance portability), then figures, tables, failures, machines and method. "
        "The page needs no network. The exit status is 1 if score checksums disagree.",
    .examples =
        (const char *const[]){"swbench report nvidia.json amd.json intel.json -o report.html",
                              "swbench report *.json --device gpu --format markdown", NULL},
    .groups =
        (const struct option_group[]){{"Output", .options = output_specs},
                                      STUDY_OPTION_GROUPS(offsetof(struct report_options, study)),
                                      {0}},
    .defaults = &(const struct report_options){.output = "-"},
    .options_size = sizeof(struct report_options),
    .run = run_report,
};

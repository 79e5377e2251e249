/* The `latex` format. A device heads its backends' rows, so that the table fits a narrow column. */
#include <stdlib.h>
#include <string.h>

#include "harness/analysis/study/cautions.h"
#include "harness/analysis/study/portability.h"
#include "harness/present/export/formats.h"
#include "harness/present/report/phrases.h"
#include "harness/present/report/provenance.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/markup.h"
#include "support/memory.h"
#include "support/message.h"

enum {
    COLUMN_COUNT = 5,
    UNBROKEN_HEADING_MAX = 44, /* characters */
    UNBROKEN_CELL_MAX = 20,
};

static void print_between(const char *opening, const char *text, const char *closing)
{
    fputs(opening, stdout);
    latex_write_text(stdout, text);
    fputs(closing, stdout);
}

/* LaTeX breaks a cell into lines only if it is given a width, here as a share of the line's. */
static void print_breakable(const char *text, size_t unbroken_max, double width)
{
    if (strlen(text) <= unbroken_max) {
        latex_write_text(stdout, text);
        return;
    }
    printf("\\parbox[t]{%g\\linewidth}", width);
    print_between("{\\raggedright ", text, "\\strut}");
}

static void print_across(const char *style, const char *text)
{
    printf("    \\multicolumn{%d}{@{}l@{}}{%s ", COLUMN_COUNT, style);
    print_breakable(text, UNBROKEN_HEADING_MAX, 0.9);
    puts("} \\\\");
}

static void print_row(const struct efficiency *efficiency, const struct dataset *dataset)
{
    const struct choice any = {.series = efficiency->series};
    const struct interval rate = total_rate(&efficiency->total);
    const int threads = choice_threads(&any, dataset);
    struct phrase backend;
    SET_TEXT(backend.text, "%s", any.series->implementation->label);
    if (threads > 0)
        message_append(backend.text, sizeof backend.text, ", ", "%d thread%s", threads,
                       threads == 1 ? "" : "s");

    fputs("    ", stdout);
    print_breakable(backend.text, UNBROKEN_CELL_MAX, 0.3);
    fputs(" & ", stdout);
    print_breakable(list_kernels(&any, dataset).text, UNBROKEN_CELL_MAX / 2, 0.14);
    printf(" & %s & ", display_number(rate.median).text);
    if (rate.low < rate.high)
        printf("%s--%s", display_number(rate.low).text, display_number(rate.high).text);
    else
        fputs("--", stdout);
    printf(" & %s\\%% \\\\\n", display_number(100 * efficiency->of[EFFICIENCY_APPLICATION]).text);

    struct phrase doubts = list_doubts(any.series, dataset);
    if (efficiency->why_zero)
        message_append(doubts.text, sizeof doubts.text, "; ", "%s", efficiency->why_zero);
    if (*doubts.text)
        print_across("\\quad\\itshape", doubts.text);
}

/* A rate from a part of the work is kept out of the columns. */
static void print_reduced(const struct series *series, const struct dataset *dataset)
{
    const struct entry *reduced = series_reduced(series);
    if (!reduced || choice_total(&(struct choice){.series = series}, dataset).task_count > 0)
        return;
    char line[2 * STUDY_NAME_SIZE];
    SET_TEXT(line, "%s: %s", series->implementation->label, describe_reduced(reduced->record).text);
    print_across("\\itshape", line);
}

static bool has_figure(const struct platform *platforms, size_t count)
{
    for (const struct platform *platform = platforms; platform < platforms + count; platform++)
        for (size_t i = 0; i < platform->series_count; i++)
            if (platform->is_measured || series_reduced(&platform->series[i]))
                return true;
    return false;
}

static int compare_falling(const void *left, const void *right)
{
    const struct efficiency *a = left, *b = right;
    const int order = COMPARE(b->of[EFFICIENCY_APPLICATION], a->of[EFFICIENCY_APPLICATION]);
    return order ? order : COMPARE(a->series, b->series);
}

static bool print_platform(const struct platform *platform, const struct dataset *dataset,
                           struct error *error)
{
    struct efficiency *rows = allocate(platform->series_count, sizeof *rows, error);
    if (!rows)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < platform->series_count; i++) {
        rows[count] = series_efficiency(&platform->series[i], platform, dataset);
        count += rows[count].total.task_count > 0;
    }
    qsort(rows, count, sizeof *rows, compare_falling);
    puts("    \\midrule");
    print_across("\\bfseries", platform->device->name);
    for (size_t i = 0; i < count; i++)
        print_row(&rows[i], dataset);
    for (size_t i = 0; i < platform->series_count; i++)
        print_reduced(&platform->series[i], dataset);
    free(rows);
    return true;
}

static void print_caption(const struct study *study, const struct dataset *dataset)
{
    const struct workload *workload = dataset->workload;
    print_between("  \\caption{", workload->title ? workload->title : "Results", " (");
    print_between("", dataset->title, "). ");
    print_between("", describe_provenance(dataset).text, " ");
    print_between("",
                  workload_phrase(workload, "Rates are all {work items} over all time. Efficiency "
                                            "is against the device's fastest backend.")
                      .text,
                  study->conflict_count > 0 ? " Checksums disagree: some answers were wrong." : "");
    printf("}\n  \\label{tab:swbench-%d}\n  \\smallskip\n", dataset->number);
}

static bool print_dataset(const struct study *study, const struct dataset *dataset,
                          struct error *error)
{
    puts("\\begin{table}\n  \\centering\\footnotesize\\setlength{\\tabcolsep}{2.5pt}");
    print_caption(study, dataset);
    puts("  \\begin{tabular}{@{}llrrr@{}}\n    \\toprule");
    print_between("    Backend & Kernel & ", dataset->unit, " & Interval & Eff. \\\\\n");
    for (size_t i = 0; i < dataset->platform_count; i++)
        if (has_figure(&dataset->platforms[i], 1) &&
            !print_platform(&dataset->platforms[i], dataset, error))
            return false;
    puts("    \\bottomrule\n  \\end{tabular}\n\\end{table}");
    return true;
}

bool export_latex(const struct export_source *source, struct error *error)
{
    const struct study *study = &source->input->study;
    puts("% This needs \\usepackage{booktabs}.");
    for (const struct dataset *dataset = study->datasets;
         dataset < study->datasets + study->dataset_count; dataset++)
        if (study_input_shows(source->input, dataset) &&
            has_figure(dataset->platforms, dataset->platform_count) &&
            !print_dataset(study, dataset, error))
            return false;
    study_device_cautions(study, study_print_caution, NULL);
    return true;
}

#include "harness/present/report/report.h"

#include <stdlib.h>

#include "harness/analysis/study/cautions.h"
#include "harness/present/figures/figures.h"
#include "harness/present/report/sections.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"
#include "support/text_stream.h"
#include "support/utf8.h"

static void write_caution(void *context, const char *text, bool is_grave)
{
    const struct document *document = context;
    document->format->caution(document->file, text, is_grave);
}

static void write_opening(struct document *document, const struct study_input *input)
{
    const struct study *study = &input->study;
    document->format->begin(document->file, "swbench report");
    char units[2048] = "";
    for (const struct dataset *dataset = study->datasets;
         dataset < study->datasets + study->dataset_count; dataset++)
        if (dataset->workload->title &&
            (dataset == study->datasets || dataset[-1].workload != dataset->workload))
            message_append(units, sizeof units, "", "%s, in %s: %s. ", dataset->workload->title,
                           dataset->unit, dataset->workload->unit_meaning);
    document_paragraph(document, "%sConfigurations: %s measured, %s failed, %s not run.", units,
                       display_count((double)count_outcome(study, OUTCOME_MEASURED)).text,
                       display_count((double)count_outcome(study, OUTCOME_FAILED)).text,
                       display_count((double)count_outcome(study, OUTCOME_NOT_RUN)).text);
    study_input_cautions(input, write_caution, document);
}

static void name_dataset(struct document *document, const struct study *study,
                         const struct dataset *dataset)
{
    char heading[STUDY_NAME_SIZE + 32] = "";
    if (study->dataset_count > 1)
        SET_TEXT(heading, "Workload %d", dataset->number);
    message_append(heading, sizeof heading, ": ", "%s", dataset->title);
    document_heading(document, 3, heading);
}

static bool write_findings(struct document *document, const struct study_input *input,
                           struct error *error)
{
    document_heading(document, 2, "Findings");
    for (size_t i = 0; i < input->shown_count; i++) {
        name_dataset(document, &input->study, input->shown[i]);
        if (!write_fastest(document, input->shown[i], error) ||
            !write_portability(document, input->shown[i], error))
            return false;
    }
    return true;
}

static bool write_figure(struct document *document, struct plot *plot, const char *title,
                         struct error *error)
{
    size_t size;
    char *svg = plot_render(plot, "svg", &size, error);
    if (!svg)
        return false;
    document->format->figure(document->file, svg, title);
    free(svg);
    return true;
}

static bool write_dataset_figures(struct document *document, const struct study *study,
                                  const struct dataset *dataset, struct error *error)
{
    char left_out[2048] = "";
    bool ok = true;
    for (const struct figure_kind *kind = figure_kinds; kind->name && ok; kind++) {
        struct plot *plot = figure_prepare(kind, study, dataset, error);
        if (plot && plot_is_empty(plot))
            message_append(left_out, sizeof left_out, " ", "Left out %s: %s.",
                           figure_name(kind, dataset->workload).text,
                           workload_phrase(dataset->workload, kind->lacks).text);
        else
            ok = plot && write_figure(document, plot,
                                      workload_phrase(dataset->workload, kind->title).text, error);
        plot_free(plot);
    }
    if (*left_out)
        document_paragraph(document, "%s", left_out);
    return ok;
}

static bool write_figures(struct document *document, const struct study_input *input,
                          struct error *error)
{
    if (!document->format->figure)
        return true;
    document_heading(document, 2, "Figures");
    for (size_t i = 0; i < input->shown_count; i++) {
        if (input->study.dataset_count > 1)
            name_dataset(document, &input->study, input->shown[i]);
        if (!write_dataset_figures(document, &input->study, input->shown[i], error))
            return false;
    }
    return true;
}

static void write_folded_records(struct document *document, const struct study_input *input,
                                 enum outcome outcome, const char *summary)
{
    const size_t count = count_outcome(&input->study, outcome);
    if (count == 0)
        return;
    char text[128];
    SET_TEXT(text, "%s (%s)", summary, display_count((double)count).text);
    document->format->begin_fold(document->file, text);
    write_records(document, input, outcome);
    document->format->end_fold(document->file);
}

static bool write_tables(struct document *document, const struct study_input *input,
                         struct error *error)
{
    document_heading(document, 2, "Tables");
    const struct phrase method = workload_phrase(
        results_workload(&input->results),
        "is all {work items} over all time, with the fastest setting for each {task}. "
        "Application efficiency is against the fastest backend on the device, {task} by {task}. "
        "Architectural efficiency is against the device's ceiling, as measured with this workload "
        "and, on a CPU, with the backend's number of threads.");
    document_paragraph(document, "A backend's %s %s", results_unit(&input->results), method.text);
    for (size_t i = 0; i < input->shown_count; i++) {
        name_dataset(document, &input->study, input->shown[i]);
        if (!write_backends(document, input->shown[i], error))
            return false;
    }
    /* The first few of many measurements would tell nothing. */
    if (count_outcome(&input->study, OUTCOME_MEASURED) <= document->format->most_rows)
        write_folded_records(document, input, OUTCOME_MEASURED, "Every measured configuration");
    return true;
}

static void write_failures(struct document *document, const struct study_input *input)
{
    document_heading(document, 2, "Failures");
    if (count_outcome(&input->study, OUTCOME_FAILED) > 0)
        write_records(document, input, OUTCOME_FAILED);
    else
        document_paragraph(document, "No configuration failed.");
    write_folded_records(document, input, OUTCOME_NOT_RUN, "Skipped or unsupported");
}

static bool write_report(struct document *document, const struct study_input *input,
                         struct error *error)
{
    write_opening(document, input);
    if (!write_findings(document, input, error) || !write_figures(document, input, error) ||
        !write_tables(document, input, error))
        return false;
    write_failures(document, input);
    document_heading(document, 2, "Machines");
    write_runs(document, &input->study);
    write_drivers(document, &input->study);
    document->format->end(document->file);
    return true;
}

char *report_compose(const struct study_input *input, const struct document_format *format,
                     struct error *error)
{
    struct text_stream stream;
    if (!text_stream_open(&stream, error))
        return NULL;
    if (!write_report(&(struct document){.format = format, .file = stream.file}, input, error)) {
        text_stream_discard(&stream);
        return NULL;
    }
    char *text = text_stream_finish(&stream, error);
    if (text)
        utf8_repair(text);
    return text;
}

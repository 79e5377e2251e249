#include "harness/present/report/report.h"

#include "harness/analysis/study/cautions.h"
#include "harness/present/report/sections.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"
#include "support/text_stream.h"
#include "support/utf8.h"

static void write_caution(void *context, const char *text, bool is_grave)
{
    const struct document *document = context;
    document->format->paragraph(document->file, is_grave ? PARAGRAPH_GRAVE : PARAGRAPH_CAUTION,
                                text);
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
    document_paragraph(document,
                       "%sConfigurations: %s measured, %s failed, %s skipped or unsupported.",
                       units, display_count((double)count_outcome(study, OUTCOME_MEASURED)).text,
                       display_count((double)count_outcome(study, OUTCOME_FAILED)).text,
                       display_count((double)count_outcome(study, OUTCOME_NOT_RUN)).text);
    study_input_cautions(input, write_caution, document);
}

static void name_dataset(struct document *document, const struct study *study,
                         const struct dataset *dataset)
{
    char heading[STUDY_NAME_SIZE + 32] = "";
    if (study->dataset_count > 1)
        SET_TEXT(heading, "Dataset %d", dataset->number);
    message_append(heading, sizeof heading, ": ", "%s", dataset->title);
    document_heading(document, 3, heading);
}

static bool write_findings(struct document *document, const struct study_input *input,
                           struct error *error)
{
    document_heading(document, 2, "Findings");
    for (size_t i = 0; i < input->shown_count; i++) {
        name_dataset(document, &input->study, input->shown[i]);
        if (!write_ranking(document, input->shown[i], error) ||
            !write_native_shares(document, input->shown[i], error) ||
            !write_portability(document, input->shown[i], error))
            return false;
        write_models(document, input->shown[i]);
    }
    return true;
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
    document_paragraph(document, "The terms are explained under Method.");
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
    const size_t failed = count_outcome(&input->study, OUTCOME_FAILED);
    const size_t not_run = count_outcome(&input->study, OUTCOME_NOT_RUN);
    document_heading(document, 2, "Failures and skips");
    if (failed + not_run == 0)
        document_paragraph(document, "Every configuration was measured.");
    if (failed > 0)
        document_paragraph(document, "Failed: %s of %s configurations.",
                           display_count((double)failed).text,
                           display_count((double)input->study.entry_count).text);
    write_records(document, input, OUTCOME_FAILED);
    if (not_run > 0)
        document_paragraph(document, "Skipped or unsupported: %s of %s configurations.%s",
                           display_count((double)not_run).text,
                           display_count((double)input->study.entry_count).text,
                           failed > 0 ? "" : " Of those that ran, none failed.");
    write_not_run_tally(document, &input->study);
    write_folded_records(document, input, OUTCOME_NOT_RUN,
                         "Every skipped or unsupported configuration");
}

static bool write_report(struct document *document, const struct study_input *input,
                         struct error *error)
{
    write_opening(document, input);
    if (!write_findings(document, input, error) || !write_figures(document, input, error) ||
        !write_tables(document, input, error))
        return false;
    write_failures(document, input);
    if (!write_machines(document, input, error))
        return false;
    write_method(document, input);
    document->format->end(document->file);
    return !document->is_out_of_memory || fail(error, "out of memory");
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

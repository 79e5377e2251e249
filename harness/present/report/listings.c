/* The report's lists of records. */
#include <string.h>

#include "harness/present/report/phrases.h"
#include "harness/present/report/sections.h"
#include "harness/results/identity.h"
#include "support/basics.h"

static enum outcome outcome_of(enum status status)
{
    if (status == STATUS_OK)
        return OUTCOME_MEASURED;
    const bool was_not_run = status == STATUS_SKIPPED || status == STATUS_UNSUPPORTED;
    return was_not_run ? OUTCOME_NOT_RUN : OUTCOME_FAILED;
}

size_t count_outcome(const struct study *study, enum outcome outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < study->entry_count; i++)
        count += outcome_of(study->entries[i].record->status) == outcome;
    return count;
}

static void write_settings(struct document *document, const struct record *record)
{
    const struct settings used = settings_used(record);
    const char *path = settings_path(&used);
    char text[2 * SETTINGS_TEXT_SIZE];
    SET_TEXT(text, "%s%s%s%s", used.kernel, *path ? ", " : "", path,
             tunables_describe(used.tunables).text);
    table_text(document, text + strspn(text, ", "));
}

static void write_record(struct document *document, const struct entry *entry,
                         const struct dataset *dataset)
{
    const struct record *record = entry->record;
    table_text(document, entry->device->name);
    table_text(document, entry->implementation->label);
    if (record->status != STATUS_OK) {
        table_text(document, status_name(record->status));
        table_text(document, reword_message(record->reason).text);
    }
    write_settings(document, record);
    table_count(document, dataset->number);
    table_count(document, (double)record->size);
    if (record->status == STATUS_OK) {
        table_number(document, record->rate.median);
        table_range(document, record->rate.low, record->rate.high);
        table_count(document, (double)record->wall_s.count);
        table_text(document, record->settled ? "yes" : "no");
    }
}

static void write_dataset_records(struct document *document, const struct dataset *dataset,
                                  enum outcome outcome, size_t *room)
{
    for (size_t i = 0; i < dataset->platform_count + dataset->simulation_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; *room != 0 && j < platform->entry_count; j++) {
            if (outcome_of(platform->entries[j].record->status) == outcome) {
                write_record(document, &platform->entries[j], dataset);
                --*room;
            }
        }
    }
}

void write_records(struct document *document, const struct study_input *input, enum outcome outcome)
{
    const struct study *study = &input->study;
    const struct phrase size = workload_phrase(results_workload(&input->results), "{Size}");
    const struct column measured_columns[] = {
        {"Device", COLUMN_TEXT},     {"Backend", COLUMN_TEXT},
        {"Settings", COLUMN_TEXT},   {"Dataset", COLUMN_NUMBER},
        {size.text, COLUMN_NUMBER},  {results_unit(&input->results), COLUMN_NUMBER},
        {"Interval", COLUMN_NUMBER}, {"Repeats", COLUMN_NUMBER},
        {"Settled", COLUMN_TEXT},    {0},
    };
    const struct column other_columns[] = {
        {"Device", COLUMN_TEXT},    {"Backend", COLUMN_TEXT},
        {"Status", COLUMN_TEXT},    {"Reason", COLUMN_TEXT},
        {"Settings", COLUMN_TEXT},  {"Dataset", COLUMN_NUMBER},
        {size.text, COLUMN_NUMBER}, {0},
    };
    size_t room = document->format->most_rows;
    table_begin(document, outcome == OUTCOME_MEASURED ? measured_columns : other_columns);
    for (size_t i = 0; i < study->dataset_count; i++)
        write_dataset_records(document, &study->datasets[i], outcome, &room);
    table_end(document);

    const size_t count = count_outcome(study, outcome);
    if (count > document->format->most_rows)
        document_paragraph(document, "The HTML report lists %zu more.",
                           count - document->format->most_rows);
}

/* A line for each status that some of the series' configurations have. */
static void tally_series(struct document *document, const struct series *series,
                         const struct dataset *dataset, size_t *room)
{
    size_t counts[STATUS_COUNT] = {0};
    const char *reasons[STATUS_COUNT] = {0};
    for (size_t i = 0; i < series->entry_count; i++) {
        const struct record *record = series->entries[i].record;
        if (counts[record->status]++ == 0)
            reasons[record->status] = record->reason;
    }
    for (enum status status = 0; status < STATUS_COUNT; status++) {
        if (outcome_of(status) != OUTCOME_NOT_RUN || counts[status] == 0 || *room == 0)
            continue;
        --*room;
        table_text(document, series->implementation->device->name);
        table_text(document, series->implementation->label);
        table_count(document, dataset->number);
        table_text(document, status_name(status));
        table_keyed(document, (double)counts[status], "%zu of %zu", counts[status],
                    series->entry_count);
        table_text(document, reword_message(reasons[status]).text);
    }
}

void write_not_run_tally(struct document *document, const struct study *study)
{
    static const struct column columns[] = {
        {"Device", COLUMN_TEXT},
        {"Backend", COLUMN_TEXT},
        {"Dataset", COLUMN_NUMBER},
        {"Status", COLUMN_TEXT},
        {"Configurations", COLUMN_NUMBER},
        {"Reason of the first", COLUMN_TEXT},
        {0},
    };
    size_t room = document->format->most_rows;
    table_begin(document, columns);
    for (const struct dataset *dataset = study->datasets;
         dataset < study->datasets + study->dataset_count; dataset++)
        for (size_t i = 0; i < dataset->platform_count + dataset->simulation_count; i++)
            for (size_t j = 0; j < dataset->platforms[i].series_count; j++)
                tally_series(document, &dataset->platforms[i].series[j], dataset, &room);
    table_end(document);
}

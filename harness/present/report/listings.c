/* The report's plain lists: records, runs and drivers. */
#include <string.h>

#include "harness/present/report/sections.h"
#include "harness/results/identity.h"
#include "support/basics.h"
#include "support/json.h"
#include "support/message.h"

static enum outcome outcome_of(const struct record *record)
{
    if (record->status == STATUS_OK)
        return OUTCOME_MEASURED;
    const bool was_not_run =
        record->status == STATUS_SKIPPED || record->status == STATUS_UNSUPPORTED;
    return was_not_run ? OUTCOME_NOT_RUN : OUTCOME_FAILED;
}

size_t count_outcome(const struct study *study, enum outcome outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < study->entry_count; i++)
        count += outcome_of(study->entries[i].record) == outcome;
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
        table_text(document, record->reason);
    }
    write_settings(document, record);
    table_count(document, dataset->number);
    table_count(document, (double)record->size);
    if (record->status == STATUS_OK) {
        table_number(document, record->rate.median);
        table_number(document, record->rate.low);
        table_number(document, record->rate.high);
        table_text(document, record->settled ? "yes" : "no");
    }
}

static void write_dataset_records(struct document *document, const struct dataset *dataset,
                                  enum outcome outcome, size_t *room)
{
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j<platform->entry_count && * room> 0; j++) {
            if (outcome_of(platform->entries[j].record) == outcome) {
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
        {"Device", false},   {"Backend", false},
        {"Settings", false}, {"Workload", true},
        {size.text, true},   {results_unit(&input->results), true},
        {"Low", true},       {"High", true},
        {"Settled", false},  {0},
    };
    const struct column other_columns[] = {
        {"Device", false},   {"Backend", false}, {"Status", false}, {"Reason", false},
        {"Settings", false}, {"Workload", true}, {size.text, true}, {0},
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

static void write_run(struct document *document, const struct run *run)
{
    char build[512] = "";
    static const char *const build_parts[] = {"version", "commit", "compiler"};
    for (size_t i = 0; i < COUNT_OF(build_parts); i++)
        if (*run_text(run->build, build_parts[i]))
            message_append(build, sizeof build, ", ", "%s", run_text(run->build, build_parts[i]));

    table_text(document, run_text(run->host, "name"));
    table_text(document, run->label);
    table_text(document, run_text(run->host, "cpu"));
    table_count(document, json_number(run->host, "cores"));
    table_number(document, json_number(run->host, "memory_bytes") / (1 << 30));
    table_text(document, run_text(run->host, "os"));
    table_text(document, build);
    table_text(document, run->started);
}

void write_runs(struct document *document, const struct study *study)
{
    static const struct column columns[] = {
        {"Host", false},    {"Label", false},       {"CPU", false},
        {"Cores", true},    {"Memory (GiB)", true}, {"System", false},
        {"swbench", false}, {"Started", false},     {0},
    };
    table_begin(document, columns);
    for (size_t i = 0; i < study->run_count; i++)
        write_run(document, study->runs[i]);
    table_end(document);
}

void write_drivers(struct document *document, const struct study *study)
{
    static const struct column columns[] = {
        {"Device", false}, {"Backend", false}, {"Listed as", false},
        {"Driver", false}, {"API", false},     {0},
    };
    table_begin(document, columns);
    for (size_t i = 0; i < study->implementation_count; i++) {
        const struct implementation *implementation = &study->implementations[i];
        table_text(document, implementation->device->name);
        table_text(document, implementation->label);
        table_text(document, implementation->driver->name);
        table_text(document, implementation->driver->driver);
        table_text(document, implementation->driver->api);
    }
    table_end(document);
}

#include "harness/study/study.h"

#include <math.h>
#include <stdlib.h>

#include "harness/study/arrange.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"

bool record_is_measured(const struct record *record)
{
    return record->status == STATUS_OK && record->gcups.median > 0 && record->cells > 0;
}

bool record_is_portable(const struct record *record)
{
    return compare_texts(record->kernel, "portable") == 0;
}

uint64_t record_residues(const struct record *record)
{
    return record->database_residues ? record->database_residues
                                     : record->cells / MAX(record->query_length, 1);
}

const char *run_text(const cJSON *object, const char *name)
{
    return or_empty(json_text(object, name));
}

static int compare_configurations(const struct entry *a, const struct entry *b)
{
    int order = COMPARE(a->dataset, b->dataset);
    order = order ? order : COMPARE(a->implementation, b->implementation);
    order = order ? order : COMPARE(a->query, b->query);
    order = order ? order : compare_texts(a->record->kernel, b->record->kernel);
    order = order ? order : compare_texts(a->record->isa, b->record->isa);
    for (int i = 0; i < TUNABLE_COUNT && !order; i++)
        order = COMPARE(a->record->tunables[i], b->record->tunables[i]);
    return order;
}

/* Of a configuration's records, the latest that was attempted comes first. Taking the fastest
 * would favour whatever was run most often. */
static int compare_for_series(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    int order = compare_configurations(a, b);
    order = order
                ? order
                : COMPARE(a->record->status == STATUS_SKIPPED, b->record->status == STATUS_SKIPPED);
    order = order ? order : strcmp(or_empty(b->run->started), or_empty(a->run->started));
    return order ? order : COMPARE(b->record, a->record);
}

static void drop_superseded(struct study *study)
{
    qsort(study->entries, study->entry_count, sizeof *study->entries, compare_for_series);
    size_t kept = 0;
    for (size_t i = 0; i < study->entry_count; i++) {
        const struct entry *entry = &study->entries[i];
        if (kept == 0 || compare_configurations(&study->entries[kept - 1], entry) != 0)
            study->entries[kept++] = *entry;
        else if (entry->run != study->entries[kept - 1].run)
            study->superseded_count++;
    }
    study->entry_count = kept;
}

static void list_runs(struct study *study, const struct results *results)
{
    for (size_t i = 0; i < study->entry_count; i++)
        study->runs[study->entries[i].run - results->runs] = study->entries[i].run;
    for (size_t i = 0; i < results->run_count; i++)
        if (study->runs[i])
            study->runs[study->run_count++] = study->runs[i];
}

/* Cuts the sorted entries into series, and those into platforms. */
static void slice_entries(struct study *study)
{
    bool series_is_measured = false;
    for (size_t i = 0; i < study->entry_count; i++) {
        const struct entry *entry = &study->entries[i];
        struct dataset *dataset = &study->datasets[entry->dataset];
        const bool starts_dataset = i == 0 || entry[-1].dataset != entry->dataset;
        if (starts_dataset)
            dataset->platforms = &study->platforms[study->platform_count];
        if (starts_dataset || entry[-1].device != entry->device) {
            study->platforms[study->platform_count++] =
                (struct platform){.device = entry->device,
                                  .series = &study->series[study->series_count],
                                  .entries = entry};
            dataset->platform_count++;
        }
        struct platform *platform = &study->platforms[study->platform_count - 1];
        if (starts_dataset || entry[-1].implementation != entry->implementation) {
            study->series[study->series_count++] = (struct series){entry->implementation, entry, 0};
            platform->series_count++;
            series_is_measured = false;
        }
        study->series[study->series_count - 1].entry_count++;
        platform->entry_count++;
        if (!series_is_measured && record_is_measured(entry->record)) {
            series_is_measured = platform->is_measured = true;
            dataset->measured_series_count++;
        }
    }
}

static int compare_datasets(const void *left, const void *right)
{
    const struct dataset *a = left, *b = right;
    int order = COMPARE(b->measured_series_count, a->measured_series_count);
    order = order ? order : COMPARE(record_residues(b->queries[0]), record_residues(a->queries[0]));
    return order ? order : COMPARE(a->queries[0], b->queries[0]);
}

static void describe_dataset(struct dataset *dataset)
{
    const double shortest = (double)dataset->queries[0]->query_length;
    const double longest = (double)dataset->queries[dataset->query_count - 1]->query_length;
    const size_t size = sizeof dataset->title;
    SET_TEXT(dataset->title, "%zu %s of length %s", dataset->query_count,
             dataset->query_count == 1 ? "query" : "queries", display_count(shortest).text);
    if (longest > shortest)
        message_append(dataset->title, size, " ", "to %s", display_count(longest).text);
    message_append(dataset->title, size, " ", "against %s residues",
                   display_count((double)record_residues(dataset->queries[0])).text);
    const cJSON *workload = dataset->run->workload;
    if (*run_text(workload, "matrix"))
        message_append(dataset->title, size, ", ", "%s", run_text(workload, "matrix"));
    if (json_number(workload, "gap_open") >= 0)
        message_append(dataset->title, size, ", ", "gap costs %g/%g",
                       json_number(workload, "gap_open"), json_number(workload, "gap_extend"));
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(workload, "both_strands")))
        message_append(dataset->title, size, ", ", "both strands");
}

bool study_build(struct study *study, const struct results *results, const char *const *wanted,
                 size_t wanted_count, struct error *error)
{
    const size_t count = results->record_count;
    *study = (struct study){.entry_count = count};
    study->entries = allocate(count, sizeof *study->entries, error);
    study->series = allocate(count, sizeof *study->series, error);
    study->platforms = allocate(count, sizeof *study->platforms, error);
    study->runs = allocate(results->run_count, sizeof(const struct run *), error);
    if (!study->runs || !study->entries || !study->series || !study->platforms)
        return false;
    for (size_t i = 0; i < count; i++) {
        study->entries[i].record = &results->records[i];
        study->entries[i].run = results_find_run(results, results->records[i].run);
    }

    if (!arrange_devices(study, wanted, wanted_count, error) ||
        !arrange_implementations(study, error) || !arrange_datasets(study, error) ||
        !arrange_conflicts(study, error))
        return false;
    drop_superseded(study);
    list_runs(study, results);
    slice_entries(study);
    qsort(study->datasets, study->dataset_count, sizeof *study->datasets, compare_datasets);
    for (size_t i = 0; i < study->dataset_count; i++) {
        study->datasets[i].number = (int)i + 1;
        describe_dataset(&study->datasets[i]);
    }
    return true;
}

void study_free(struct study *study)
{
    for (size_t i = 0; i < study->dataset_count; i++)
        free(study->datasets[i].queries);
    free(study->runs);
    free(study->datasets);
    free(study->conflicts);
    free(study->entries);
    free(study->devices);
    free(study->implementations);
    free(study->series);
    free(study->platforms);
    *study = (struct study){0};
}

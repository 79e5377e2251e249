#include "harness/analysis/study/study.h"

#include <math.h>
#include <stdlib.h>

#include "harness/analysis/study/arrange.h"
#include "harness/results/identity.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"

bool record_is_measured(const struct record *record)
{
    return record->status == STATUS_OK && record->rate.median > 0 && record->work > 0;
}

bool record_is_portable(const struct record *record)
{
    return compare_texts(record->kernel, "portable") == 0;
}

uint64_t record_dataset_size(const struct record *record)
{
    const bool may_lack_it =
        !record->dataset_size && workload_named(record->workload) == workloads[0];
    return may_lack_it ? record->work / MAX(record->size, 1) : record->dataset_size;
}

struct phrase dataset_share(const struct dataset *dataset, size_t task_count)
{
    struct phrase share;
    SET_TEXT(share.text, "%zu of %zu %s", task_count, dataset->task_count,
             workload_phrase(dataset->workload, "{tasks}").text);
    return share;
}

const char *run_text(const cJSON *object, const char *name)
{
    return or_empty(json_text(object, name));
}

static int compare_configurations(const struct entry *a, const struct entry *b)
{
    int order = COMPARE(a->dataset, b->dataset);
    order = order ? order : COMPARE(a->record->is_simulator, b->record->is_simulator);
    order = order ? order : COMPARE(a->implementation, b->implementation);
    order = order ? order : COMPARE(a->task, b->task);
    if (order)
        return order;
    const struct settings first = settings_used(a->record), second = settings_used(b->record);
    return settings_order(&first, &second);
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

static int compare_replacements(const void *left, const void *right)
{
    const struct replacement *a = left, *b = right;
    int order = COMPARE(a->old.device, b->old.device);
    order = order ? order : COMPARE(a->old.run, b->old.run);
    return order ? order : COMPARE(a->new.run, b->new.run);
}

static void drop_replaced(struct study *study)
{
    qsort(study->entries, study->entry_count, sizeof *study->entries, compare_for_series);
    size_t kept = 0;
    for (size_t i = 0; i < study->entry_count; i++) {
        const struct entry *entry = &study->entries[i];
        if (kept == 0 || compare_configurations(&study->entries[kept - 1], entry) != 0)
            study->entries[kept++] = *entry;
        else
            study->replacements[study->replacement_count++] =
                (struct replacement){*entry, study->entries[kept - 1]};
    }
    study->entry_count = kept;
    qsort(study->replacements, study->replacement_count, sizeof *study->replacements,
          compare_replacements);
}

static void list_runs(struct study *study, const struct results *results)
{
    for (size_t i = 0; i < study->entry_count; i++)
        study->runs[study->entries[i].run - results->runs] = study->entries[i].run;
    for (size_t i = 0; i < results->run_count; i++)
        if (study->runs[i])
            study->runs[study->run_count++] = study->runs[i];
}

static bool same_platform(const struct entry *a, const struct entry *b)
{
    return a->dataset == b->dataset && a->record->is_simulator == b->record->is_simulator &&
           a->device == b->device;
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
        const bool starts_platform = i == 0 || !same_platform(entry - 1, entry);
        if (starts_platform) {
            study->platforms[study->platform_count++] =
                (struct platform){.device = entry->device,
                                  .series = &study->series[study->series_count],
                                  .entries = entry};
            dataset->simulation_count += entry->record->is_simulator;
            dataset->platform_count += !entry->record->is_simulator;
        }
        struct platform *platform = &study->platforms[study->platform_count - 1];
        if (starts_platform || entry[-1].implementation != entry->implementation) {
            study->series[study->series_count++] = (struct series){entry->implementation, entry, 0};
            platform->series_count++;
            series_is_measured = false;
        }
        study->series[study->series_count - 1].entry_count++;
        platform->entry_count++;
        if (!series_is_measured && record_is_measured(entry->record)) {
            series_is_measured = platform->is_measured = true;
            dataset->measured_series_count += !entry->record->is_simulator;
        }
    }
}

/* One that this build lacks comes last. */
static int workload_position(const struct dataset *dataset)
{
    int position = 0;
    while (workloads[position] &&
           workloads[position] != workload_named(dataset->tasks[0]->workload))
        position++;
    return position;
}

static int compare_datasets(const void *left, const void *right)
{
    const struct dataset *a = left, *b = right;
    int order = COMPARE(workload_position(a), workload_position(b));
    order = order ? order : COMPARE(b->measured_series_count, a->measured_series_count);
    order =
        order ? order : COMPARE(record_dataset_size(b->tasks[0]), record_dataset_size(a->tasks[0]));
    return order ? order : COMPARE(a->tasks[0], b->tasks[0]);
}

static void describe_dataset(struct dataset *dataset)
{
    const struct record *first = dataset->tasks[0], *last = dataset->tasks[dataset->task_count - 1];
    const struct workload *workload = dataset->workload = workload_named(first->workload);
    dataset->unit = first->unit;

    char *title = dataset->title;
    const size_t size = sizeof dataset->title;
    if (workload != workloads[0])
        message_append(title, size, "", "%s:", task_label(first->workload, first->problem).text);
    const char *noun =
        dataset->task_count == 1 ? "{task} of {size of a task}" : "{tasks} of {size of a task}";
    message_append(title, size, " ", "%zu %s %s", dataset->task_count,
                   workload_phrase(workload, noun).text, display_count((double)first->size).text);
    if (last->size > first->size)
        message_append(title, size, " ", "to %s", display_count((double)last->size).text);
    if (record_dataset_size(first))
        message_append(title, size, " ", "against %s %s",
                       display_count((double)record_dataset_size(first)).text,
                       workload_phrase(workload, "{data items}").text);
    if (workload->summarize)
        workload->summarize(run_description(dataset->run, first->workload), title, size);
}

static bool open_study(struct study *study, const struct results *results, struct error *error)
{
    const size_t count = study->entry_count = results->record_count;
    study->entries = allocate(count, sizeof *study->entries, error);
    study->series = allocate(count, sizeof *study->series, error);
    study->platforms = allocate(count, sizeof *study->platforms, error);
    study->replacements = allocate(count, sizeof *study->replacements, error);
    study->runs = allocate(results->run_count, sizeof(const struct run *), error);
    if (!study->runs || !study->entries || !study->series || !study->platforms ||
        !study->replacements)
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct record *record = &results->records[i];
        study->entries[i].record = record;
        study->entries[i].run = record_continues_run(results, record)
                                    ? study->entries[i - 1].run
                                    : results_find_run(results, record->run);
    }
    return true;
}

/* Those that the selection has emptied are dropped. */
static void order_datasets(struct study *study)
{
    size_t kept = 0;
    for (size_t i = 0; i < study->dataset_count; i++) {
        if (study->datasets[i].platforms)
            study->datasets[kept++] = study->datasets[i];
        else
            free(study->datasets[i].tasks);
    }
    study->dataset_count = kept;
    qsort(study->datasets, study->dataset_count, sizeof *study->datasets, compare_datasets);
    for (size_t i = 0; i < study->dataset_count; i++) {
        study->datasets[i].number = (int)i + 1;
        describe_dataset(&study->datasets[i]);
    }
}

/* Backends and kernels are selected last, so that a study and its whole number their devices,
 * datasets and tasks alike. */
static bool arrange(struct study *study, const struct results *results,
                    const struct study_options *options, bool is_whole, struct error *error)
{
    if (!open_study(study, results, error) || !arrange_devices(study, options, error) ||
        !select_devices(study, &options->devices, error) ||
        !arrange_implementations(study, error) || !arrange_datasets(study, error) ||
        !arrange_conflicts(study, error) ||
        (!is_whole && !select_implementations(study, options, error)))
        return false;
    drop_replaced(study);
    list_runs(study, results);
    slice_entries(study);
    order_datasets(study);
    return true;
}

/* The whole's platforms are the study's and more, in the same order. */
static void find_whole_platforms(struct study *study, const struct study *whole)
{
    const struct platform *other = whole->platforms;
    for (struct platform *own = study->platforms; own < study->platforms + study->platform_count;
         own++) {
        while (other->entries->dataset != own->entries->dataset ||
               other->entries->record->is_simulator != own->entries->record->is_simulator ||
               other->device - whole->devices != own->device - study->devices)
            other++;
        own->whole = other;
    }
}

bool study_build(struct study *study, const struct results *results,
                 const struct study_options *options, struct error *error)
{
    static const struct study_options everything;
    options = options ? options : &everything;
    *study = (struct study){0};
    if (!arrange(study, results, options, false, error))
        return false;
    if (options->backends.count + options->kernels.count > 0 &&
        (!(study->whole = allocate(1, sizeof *study->whole, error)) ||
         !arrange(study->whole, results, options, true, error)))
        return false;
    find_whole_platforms(study, study->whole ? study->whole : study);
    return true;
}

static void free_arrays(struct study *study)
{
    for (size_t i = 0; i < study->dataset_count; i++)
        free(study->datasets[i].tasks);
    free(study->replacements);
    free(study->runs);
    free(study->datasets);
    free(study->conflicts);
    free(study->entries);
    free(study->devices);
    free(study->implementations);
    free(study->series);
    free(study->platforms);
}

void study_free(struct study *study)
{
    if (study->whole)
        free_arrays(study->whole);
    free(study->whole);
    free_arrays(study);
    *study = (struct study){0};
}

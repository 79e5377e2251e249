#include "harness/results/results.h"

#include <stdlib.h>
#include <string.h>

#include "harness/results/fields.h"
#include "support/json.h"
#include "support/memory.h"

const char *status_name(enum status status)
{
    static const char *const names[STATUS_COUNT] = {
        [STATUS_OK] = "ok",           [STATUS_SKIPPED] = "skipped",
        [STATUS_WRONG] = "wrong",     [STATUS_UNSUPPORTED] = "unsupported",
        [STATUS_TIMEOUT] = "timeout", [STATUS_CRASHED] = "crashed",
        [STATUS_ERROR] = "error",
    };
    return names[status];
}

struct run *results_add_run(struct results *results, struct error *error)
{
    if (!reserve(&results->runs, &results->run_capacity, results->run_count + 1,
                 sizeof *results->runs, error))
        return NULL;
    struct run *run = &results->runs[results->run_count++];
    *run = (struct run){.shard_count = 1};
    fields_clear(run_fields, run);
    return run;
}

struct record *results_add_record(struct results *results, struct error *error)
{
    if (!reserve(&results->records, &results->record_capacity, results->record_count + 1,
                 sizeof *results->records, error))
        return NULL;
    struct record *record = &results->records[results->record_count++];
    *record = (struct record){0};
    fields_clear(record_fields, record);
    return record;
}

const struct run *results_find_run(const struct results *results, const char *id)
{
    for (size_t i = results->run_count; i-- > 0;)
        if (strcmp(results->runs[i].id, id) == 0)
            return &results->runs[i];
    return NULL;
}

bool record_continues_run(const struct results *results, const struct record *record)
{
    return record > results->records && strcmp(record[-1].run, record->run) == 0;
}

const cJSON *run_description(const struct run *run, const char *workload_name)
{
    return workload_named(workload_name) == workloads[0]
               ? run->workload
               : json_member(run->workloads, workload_name);
}

const struct workload *results_workload(const struct results *results)
{
    const struct workload *first =
        workload_named(results->record_count ? results->records->workload : NULL);
    for (size_t i = 1; i < results->record_count; i++)
        if (workload_named(results->records[i].workload) != first)
            return &general_workload;
    return first;
}

const char *results_unit(const struct results *results)
{
    for (size_t i = 1; i < results->record_count; i++)
        if (strcmp(results->records[i].unit, results->records->unit) != 0)
            return general_workload.unit;
    return results->record_count ? results->records->unit : general_workload.unit;
}

void run_free(struct run *run)
{
    fields_free(run_fields, run);
    cJSON_Delete(run->unknown);
    free(run->path);
}

void record_free(struct record *record)
{
    fields_free(record_fields, record);
    cJSON_Delete(record->unknown);
}

void results_free(struct results *results)
{
    for (size_t i = 0; i < results->run_count; i++)
        run_free(&results->runs[i]);
    for (size_t i = 0; i < results->record_count; i++)
        record_free(&results->records[i]);
    free(results->runs);
    free(results->records);
    *results = (struct results){0};
}

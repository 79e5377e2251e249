/* A result file as a whole: its version, its runs and its records. */
#include "harness/results/results.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/results/fields.h"
#include "support/basics.h"
#include "support/growing_file.h"
#include "support/json.h"
#include "support/memory.h"

static bool check_version(const cJSON *document, struct error *error)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(document, "schema_version");
    if (!item)
        return fail_input(error, "is not a swbench result file: it has no \"schema_version\"");
    const double version = cJSON_GetNumberValue(item);
    if (!(version >= 1 && version == floor(version)))
        return fail_input(error, "schema_version: expected a whole number from 1");
    if (version > SCHEMA_VERSION)
        return fail_input(error,
                          "has schema version %g, and this swbench reads up to %d: use a "
                          "newer swbench",
                          version, SCHEMA_VERSION);
    return true;
}

static bool keep_unknown(cJSON **unknown, const cJSON *rest, struct error *error)
{
    if (!rest->child)
        return true;
    *unknown = cJSON_Duplicate(rest, true);
    return *unknown || fail(error, "out of memory");
}

static bool take_run(struct results *results, cJSON *object, struct error *error)
{
    struct run *run = results_add_run(results, error);
    if (!run || !fields_take(run_fields, run, object, error))
        return false;
    if (run->shard_index >= run->shard_count)
        return fail_input(error, "shard_index: expected less than shard_count");
    return keep_unknown(&run->unknown, object, error);
}

/* For a record that does not say: a run's like devices are numbered as their ids appear. */
static int infer_ordinal(const struct results *results, const struct record *record)
{
    int highest = 0;
    for (size_t i = results->record_count - 1; i-- > 0;) {
        const struct record *other = &results->records[i];
        if (strcmp(other->run, record->run) != 0)
            break;
        if (strcmp(other->backend, record->backend) != 0 ||
            strcmp(other->device.name, record->device.name) != 0)
            continue;
        if (strcmp(or_empty(other->device.id), or_empty(record->device.id)) == 0)
            return other->device.ordinal;
        highest = MAX(highest, other->device.ordinal);
    }
    return highest + (highest < INT_MAX);
}

static bool is_exchange(const char *text)
{
    return text && (strcmp(text, "shuffle") == 0 || strcmp(text, "local-memory") == 0);
}

/* Works out the fields that the first release did not write. */
static bool complete_record(const struct results *results, struct record *record,
                            struct error *error)
{
    if (record->device.ordinal == 0)
        record->device.ordinal = infer_ordinal(results, record);
    if (is_exchange(record->isa)) {
        free(record->exchange);
        record->exchange = record->isa;
        record->isa = NULL;
    }
    if (record->unit)
        return true;
    record->is_gpu_api = record->tunables[TUNABLE_WORK_GROUP] > 0;
    return (record->unit = allocate_text(error, "%s", workload_named(record->workload)->unit));
}

struct record record_as_filed(const struct record *record)
{
    struct record filed = *record;
    if (record->exchange && workload_named(record->workload) == workloads[0])
        filed.isa = record->exchange;
    return filed;
}

static bool take_record(struct results *results, cJSON *object, struct error *error)
{
    const struct workload *workload = workload_named(json_text(object, "workload"));
    struct record *record = results_add_record(results, error);
    if (!record || !fields_take(record_layout(workload).fields, record, object, error))
        return false;
    if (!record_continues_run(results, record) && !results_find_run(results, record->run))
        return fail_input(error, "run: \"%s\" is not among the file's runs", record->run);
    if (record->status != STATUS_OK)
        record->rate = (struct interval){NAN, NAN, NAN};
    else if (!(record->rate.median >= 0))
        return fail_input(error, "%s.median: is missing or negative, though the status is ok",
                          workload_field(workload, "rate"));
    return complete_record(results, record, error) && keep_unknown(&record->unknown, object, error);
}

static bool take_each(struct results *results, cJSON *document, const char *name,
                      bool (*take)(struct results *, cJSON *, struct error *), struct error *error)
{
    const cJSON *array = cJSON_GetObjectItemCaseSensitive(document, name);
    if (!cJSON_IsArray(array))
        return fail_input(error, "is not a swbench result file: it has no array \"%s\"", name);
    size_t index = 0;
    for (cJSON *object = array->child; object; object = object->next, index++)
        if (!take(results, object, error)) {
            error_prefix(error, "%s[%zu]", name, index);
            return false;
        }
    return true;
}

bool results_read(struct results *results, const char *path, struct error *error)
{
    cJSON *document = json_read_file(path, error);
    if (!document)
        return false;
    const bool taken = check_version(document, error) &&
                       take_each(results, document, "runs", take_run, error) &&
                       take_each(results, document, "records", take_record, error);
    if (!taken)
        error_prefix(error, "%s", path);
    cJSON_Delete(document);
    return taken;
}

static bool make_null(cJSON *object, const char *name)
{
    return object && cJSON_ReplaceItemInObjectCaseSensitive(object, name, cJSON_CreateNull());
}

cJSON *record_to_json(const struct record *record)
{
    const struct workload *workload = workload_named(record->workload);
    const struct record filed = record_as_filed(record);
    cJSON *object = fields_to_json(record_layout(workload).fields, &filed, record->unknown);
    if (record->status == STATUS_OK ||
        (make_null(object, "rate") && make_null(object, workload_field(workload, "rate"))))
        return object;
    cJSON_Delete(object);
    return NULL;
}

/* The lowest that can hold the results, so that the most releases read them. */
static int version_of(const struct results *results)
{
    for (size_t i = 0; i < results->run_count; i++)
        if (results->runs[i].workloads)
            return SCHEMA_VERSION;
    return results_workload(results) == workloads[0] ? 1 : SCHEMA_VERSION;
}

/* Deletes `entry`, which is NULL if memory ran out. */
static bool print_entry(FILE *out, cJSON *entry, size_t index, struct error *error)
{
    char *text = json_print(entry, error);
    cJSON_Delete(entry);
    if (!text)
        return false;
    fputs(index > 0 ? ", " : "", out);
    for (char *rest = text; rest;) {
        fputs(strsep(&rest, "\n"), out);
        fputs(rest ? "\n\t\t" : "", out);
    }
    free(text);
    return true;
}

static bool print_opening(FILE *out, const struct results *results, struct error *error)
{
    fprintf(out, "{\n\t\"schema_version\":\t%d,\n\t\"runs\":\t[", version_of(results));
    for (size_t i = 0; i < results->run_count; i++) {
        const struct run *run = &results->runs[i];
        if (!print_entry(out, fields_to_json(run_fields, run, run->unknown), i, error))
            return false;
    }
    fputs("],\n\t\"records\":\t[", out);
    return true;
}

static const char ENDING[] = "]\n}\n";

static bool print_records(FILE *out, const void *context, size_t first, struct error *error)
{
    const struct results *results = context;
    bool ok = first > 0 || print_opening(out, results, error);
    for (size_t i = first; ok && i < results->record_count && !ferror(out); i++)
        ok = print_entry(out, record_to_json(&results->records[i]), i, error);
    return ok;
}

static bool print_results(FILE *out, const void *results, struct error *error)
{
    if (!print_records(out, results, 0, error))
        return false;
    fputs(ENDING, out);
    return true;
}

bool results_write(const struct results *results, const char *path, struct error *error)
{
    return save(path, (struct content){print_results, results}, error);
}

bool results_write_new(const struct results *results, struct growing_file *file, const char *path,
                       struct error *error)
{
    const struct growing_list list = {print_records, results, results->record_count, ENDING};
    return growing_file_save(file, path, &list, error);
}

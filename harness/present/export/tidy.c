/* The `csv` format. Its columns are the record's fields, then the run's, then the fields that
 * came later, then the counters. One workload's records have that workload's names for them. */
#include "harness/present/export/formats.h"

#include <math.h>
#include <stdlib.h>

#include "harness/present/export/csv.h"
#include "harness/results/fields.h"
#include "support/basics.h"
#include "support/json.h"
#include "support/memory.h"

static const char *const run_columns[] = {"label", "started", "host", "cpu", "commit", "compiler"};

static bool has_column(const struct field *field, bool is_late)
{
    return field->is_late == is_late && field->kind != FIELD_ARRAY && field->kind != FIELD_OBJECT;
}

/* An object with a member for each event that any record has, in order of appearance. */
static cJSON *list_events(const struct results *results)
{
    cJSON *events = cJSON_CreateObject();
    for (size_t i = 0; i < results->record_count; i++) {
        const cJSON *event;
        cJSON_ArrayForEach (event, results->records[i].counters) {
            if (!cJSON_GetObjectItemCaseSensitive(events, event->string) &&
                !cJSON_AddNullToObject(events, event->string)) {
                cJSON_Delete(events);
                return NULL;
            }
        }
    }
    return events;
}

/* Returns the next column. */
static int print_names(const struct layout *layout, bool is_late, int column)
{
    for (const struct field *field = layout->fields; field->name; field++) {
        char name[128];
        if (field->kind == FIELD_SAMPLES)
            SET_TEXT(name, "median_%s", field->name);
        else if (field->group)
            SET_TEXT(name, "%s_%s", field->group, field->name);
        else
            SET_TEXT(name, "%s", field->name);
        if (has_column(field, is_late))
            csv_print_text(name, column++);
    }
    return column;
}

static void print_header(const struct layout *layout, const cJSON *events)
{
    int column = print_names(layout, false, 0);
    csv_print_text("repeats", column++);
    for (size_t i = 0; i < COUNT_OF(run_columns); i++)
        csv_print_text(run_columns[i], column++);
    column = print_names(layout, true, column);
    for (const cJSON *event = events->child; event; event = event->next)
        csv_print_text(event->string, column++);
    putchar('\n');
}

static bool print_median(const cJSON *samples, int column, struct error *error)
{
    double *values = allocate((size_t)cJSON_GetArraySize(samples), sizeof *values, error);
    if (!values)
        return false;
    size_t count = 0;
    for (const cJSON *sample = samples->child; sample; sample = sample->next)
        if (!isnan(sample->valuedouble))
            values[count++] = sample->valuedouble;
    csv_print_number(median_of(values, count), column);
    free(values);
    return true;
}

static bool print_field(const struct field *field, const struct record *record, int column,
                        struct error *error)
{
    cJSON *value = field_to_json(field, record);
    bool printed = value || fail(error, "out of memory");
    if (value && cJSON_IsArray(value))
        printed = print_median(value, column, error);
    else if (cJSON_IsBool(value))
        csv_print_text(cJSON_IsTrue(value) ? "true" : "false", column);
    else if (cJSON_IsNumber(value))
        csv_print_number(cJSON_GetNumberValue(value), column);
    else
        csv_print_text(cJSON_GetStringValue(value), column);
    cJSON_Delete(value);
    return printed;
}

static bool print_fields(const struct layout *layout, bool is_late, const struct record *record,
                         int *column, struct error *error)
{
    const struct record filed = record_as_filed(record);
    for (const struct field *field = layout->fields; field->name; field++)
        if (has_column(field, is_late) && !print_field(field, &filed, (*column)++, error))
            return false;
    return true;
}

static bool print_row(const struct layout *layout, const struct record *record,
                      const struct run *run, const cJSON *events, struct error *error)
{
    int column = 0;
    if (!print_fields(layout, false, record, &column, error))
        return false;
    csv_print_number((double)record->wall_s.count, column++);

    const char *const run_cells[COUNT_OF(run_columns)] = {
        run->label,
        run->started,
        json_text(run->host, "name"),
        json_text(run->host, "cpu"),
        json_text(run->build, "commit"),
        json_text(run->build, "compiler"),
    };
    for (size_t i = 0; i < COUNT_OF(run_cells); i++)
        csv_print_text(run_cells[i], column++);
    if (!print_fields(layout, true, record, &column, error))
        return false;
    for (const cJSON *event = events->child; event; event = event->next) {
        const cJSON *count = cJSON_GetObjectItemCaseSensitive(record->counters, event->string);
        csv_print_number(cJSON_GetNumberValue(count), column++);
    }
    putchar('\n');
    return true;
}

bool export_csv(const struct export_source *source, struct error *error)
{
    const struct results *results = source->selected;
    cJSON *events = list_events(results);
    if (!events)
        return fail(error, "out of memory");
    const struct layout layout = record_layout(results_workload(results));
    print_header(&layout, events);
    bool printed = true;
    for (size_t i = 0; printed && i < results->record_count; i++) {
        const struct record *record = &results->records[i];
        printed = print_row(&layout, record, results_find_run(results, record->run), events, error);
    }
    cJSON_Delete(events);
    return printed;
}

#include "harness/present/text/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/present/text/rows.h"
#include "harness/present/text/troubles.h"
#include "harness/results/groups.h"
#include "harness/results/identity.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/json.h"
#include "support/memory.h"

enum {
    COLUMNS_MAX = 7, /* tasks side by side; more go in further blocks */
    CELL_WIDTH = 9,
};

/* One dataset's part of the table. */
struct section {
    const struct record *first;
    struct row *rows;
    struct record_group *columns; /* one for each task */
    size_t row_count, column_count;
    struct phrase size_name;
    int label_width;
};

static bool same_text(const char *a, const char *b)
{
    return strcmp(or_empty(a), or_empty(b)) == 0;
}

static int by_size(const void *left, const void *right)
{
    const struct record *a = *((const struct record_group *)left)->records;
    const struct record *b = *((const struct record_group *)right)->records;
    return a->size != b->size ? COMPARE(a->size, b->size) : COMPARE(a, b);
}

static bool arrange_columns(struct section *section, struct record_group dataset,
                            struct error *error)
{
    size_t count;
    if (!(section->columns = records_group(dataset, records_by_task, &count, error)))
        return false;
    section->column_count = 0;
    for (size_t i = 0; i < count; i++)
        if (section->columns[i].records[0]->work > 0)
            section->columns[section->column_count++] = section->columns[i];
    qsort(section->columns, section->column_count, sizeof *section->columns, by_size);
    return true;
}

static void arrange_rows(struct section *section, struct record_group dataset)
{
    section->row_count = rows_arrange(section->rows, dataset);

    section->size_name = workload_phrase(workload_named(section->first->workload), "{size}");
    section->label_width = (int)strlen(section->size_name.text);
    for (struct row *row = section->rows; row < section->rows + section->row_count; row++) {
        if (row->skipped_count < row->count)
            section->label_width = MAX(section->label_width, (int)strlen(row->label.text));
        if (row->model.modelled_time > 0)
            section->label_width = MAX(
                section->label_width, (int)strlen(describe_model_clock(row->model.clock_mhz).text));
    }
}

static void print_cell(const struct section *section, const struct row *row, size_t column)
{
    char text[32] = "-", mark = ' ';
    for (size_t i = 0; i < section->columns[column].count; i++) {
        const struct record *record = section->columns[column].records[i];
        if (!same_setting(record, row->first))
            continue;
        if (record->status == STATUS_OK) {
            SET_TEXT(text, "%s", display_number(record->rate.median).text);
            mark = record->underfilled ? '*' : record->settled ? ' ' : '~';
        } else {
            SET_TEXT(text, "%s",
                     record->status == STATUS_UNSUPPORTED ? "unsupp."
                                                          : status_name(record->status));
        }
    }
    printf(" %*s%c", CELL_WIDTH - 2, text, mark);
}

/* A total over only some of the tasks could not be compared with the others. */
static void print_totals(const struct section *section, const struct row *row)
{
    char total[32] = "-", error[32] = "-", share[32] = "-";
    if (row->ok_count == row->count && row->count >= section->column_count)
        SET_TEXT(total, "%s", display_number(row->work / row->time).text);
    if (row->ok_count > 0 && !isnan(row->widest_error))
        SET_TEXT(error, "%.1f%%", 100 * row->widest_error);
    if (row->ceiling_time > 0)
        SET_TEXT(share, "%.0f%%", 100 * row->ceiling_time / row->time);
    printf(" %7s %7s %8s", error, share, total);
}

/* Follows the row of a simulator's own rates. */
static void print_model(const struct section *section, const struct row *row, size_t first,
                        size_t end)
{
    printf("  %-*s", section->label_width, describe_model_clock(row->model.clock_mhz).text);
    for (const struct record_group *column = section->columns + first;
         column < section->columns + end; column++) {
        double rate = NAN;
        for (size_t i = 0; i < column->count; i++)
            if (same_setting(column->records[i], row->first))
                rate = column->records[i]->model.rate;
        printf(" %*s ", CELL_WIDTH - 2, rate > 0 ? display_number(rate).text : "-");
    }
    if (end == section->column_count && row->model.task_count >= section->column_count)
        printf(" %24s", display_number(row->model.work / row->model.modelled_time).text);
    printf("\n");
}

static void print_block(const struct section *section, size_t first, size_t end)
{
    const bool is_last = end == section->column_count;
    printf("\n  %*s", section->label_width, section->size_name.text);
    for (size_t column = first; column < end; column++)
        printf(" %*llu ", CELL_WIDTH - 2,
               (unsigned long long)section->columns[column].records[0]->size);
    printf(is_last ? "   error ceiling    total\n" : "\n");

    const struct record *heading = NULL;
    for (const struct row *row = section->rows; row < section->rows + section->row_count; row++) {
        if (row->skipped_count == row->count)
            continue;
        if (!heading || !same_backend_and_device(heading, row->first))
            printf("%s: %s%s\n", row->first->backend, device_title(row->first).text,
                   row->first->device.is_software ? " (on the CPU)" : "");
        heading = row->first;
        printf("  %-*s", section->label_width, row->label.text);
        for (size_t column = first; column < end; column++)
            print_cell(section, row, column);
        if (is_last)
            print_totals(section, row);
        printf("\n");
        if (row->model.modelled_time > 0)
            print_model(section, row, first, end);
    }
}

/* Causes lie with the machine or with an event's name, so one record speaks for all. */
static void print_uncounted(const struct results *results)
{
    const struct record *record = results->records, *end = record + results->record_count;
    while (record < end && cJSON_GetArraySize(record->counters) == 0)
        record++;
    const char *cause = NULL;
    for (const cJSON *event = record < end ? record->counters->child : NULL; event;
         event = event->next) {
        const char *reason = json_text(record->unmeasured, event->string);
        if (!reason)
            continue;
        if (same_text(reason, cause))
            printf(", %s", event->string);
        else
            printf("%sNot counted (%s): %s", cause ? "\n" : "", reason, event->string);
        cause = reason;
    }
    if (cause)
        printf("\n");
}

static void print_notes(const struct results *results)
{
    bool has_unsettled = false, has_underfilled = false, has_model = false;
    size_t throttled = 0;
    for (size_t i = 0; i < results->record_count; i++) {
        const struct record *record = &results->records[i];
        has_unsettled |= record->status == STATUS_OK && !record->settled && !record->underfilled;
        has_underfilled |= record->status == STATUS_OK && record->underfilled;
        has_model |= record->model.rate > 0;
        throttled += cJSON_GetArraySize(record->throttled) > 0;
    }
    printf("error: the row's widest 95%% interval. ceiling: share of the rate that a probe "
           "reached.\n");
    if (has_unsettled)
        printf("~ did not settle: too few repeats, or a busy machine.\n");
    if (has_underfilled)
        printf("* the task is too small to fill the device, which can go faster.\n");
    if (has_model)
        printf("modelled: from counted cycles, not measured. The row above is the simulator's own "
               "speed.\n");
    if (throttled)
        printf("A device was throttled in %zu configurations.\n", throttled);
    print_uncounted(results);
}

static void print_section(const struct section *section)
{
    bool has_rows = false;
    for (size_t i = 0; i < section->row_count; i++)
        has_rows |= section->rows[i].skipped_count < section->rows[i].count;
    if (!has_rows)
        return;
    const struct record *first = section->first;
    const struct workload *workload = workload_named(first->workload);
    printf("%s", first->unit);
    if (workload != workloads[0])
        printf(" of %s", task_label(first->workload, first->problem).text);
    if (first->dataset_size)
        printf(" on a %s of %s %s", workload_phrase(workload, "{dataset}").text,
               display_count((double)first->dataset_size).text,
               workload_phrase(workload, "{data items}").text);
    putchar('\n');
    for (size_t column = 0; column < section->column_count; column += COLUMNS_MAX)
        print_block(section, column, MIN(column + COLUMNS_MAX, section->column_count));
    printf("\n");
}

static bool print_dataset(struct record_group dataset, struct error *error)
{
    struct section section = {.first = dataset.records[0],
                              .rows = allocate(dataset.count, sizeof *section.rows, error)};
    const bool ok = section.rows && arrange_columns(&section, dataset, error);
    if (ok) {
        arrange_rows(&section, dataset);
        print_section(&section);
    }
    free(section.rows);
    free(section.columns);
    return ok;
}

bool table_print(const struct results *results, struct error *error)
{
    struct record_group all;
    size_t count = 0;
    if (!records_list(&all, results, error))
        return false;
    struct record_group *datasets = records_group(all, records_by_dataset, &count, error);
    bool ok = datasets;
    for (size_t i = 0; ok && i < count; i++)
        ok = print_dataset(datasets[i], error);
    if (ok && count > 0)
        print_notes(results);
    ok = ok && troubles_print(all, false, error);
    free(datasets);
    free(all.records);
    return ok;
}

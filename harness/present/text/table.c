#include "harness/present/text/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/results/identity.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/json.h"
#include "support/memory.h"

enum {
    COLUMNS_MAX = 7, /* tasks side by side; more go in further blocks */
    CELL_WIDTH = 9,
};

/* One setting on one device. */
struct row {
    const struct record *first;
    struct settings shared; /* what all of its ok records have in common */
    struct settings_text label;
    size_t ok_count, skipped_count, count;
    double work, time, ceiling_time, widest_error;
};

/* One dataset's part of the table. The arrays have room for an entry for each record. */
struct section {
    const struct results *results;
    const struct record *first;
    struct row *rows;
    const struct record **columns; /* a record of each task */
    size_t row_count, column_count;
    struct phrase size_name;
    int label_width;
};

static bool same_text(const char *a, const char *b)
{
    return strcmp(or_empty(a), or_empty(b)) == 0;
}

/* What the backend or a tuning file chooses may change with the task, and is still one setting. */
static bool same_setting(const struct record *a, const struct record *b)
{
    if (!same_backend_and_device(a, b) || a->is_tuned || b->is_tuned)
        return same_backend_and_device(a, b) && a->is_tuned == b->is_tuned;
    const struct settings first = settings_requested(a), second = settings_requested(b);
    return settings_order(&first, &second) == 0;
}

static void add_to_row(struct row *row, const struct record *record)
{
    const bool is_ok = record->status == STATUS_OK;
    row->skipped_count += record->status == STATUS_SKIPPED;
    if (row->count++ == 0 || (is_ok && row->ok_count == 0)) {
        row->shared = settings_used(record);
        if (record->is_tuned || !record->kernel)
            SET_TEXT(row->shared.kernel, "as tuned:");
    }
    if (!is_ok)
        return;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        if (row->shared.tunables[tunable] != record->tunables[tunable] ||
            (record->is_default[tunable] && (tunable == TUNABLE_LANES || tunable == TUNABLE_ROWS)))
            row->shared.tunables[tunable] = 0;

    const struct interval rate = record->rate;
    const double error = MAX(rate.high - rate.median, rate.median - rate.low) / rate.median;
    row->widest_error = record->wall_s.count > 1 ? MAX(row->widest_error, error) : NAN;
    row->work += (double)record->work;
    row->time += (double)record->work / rate.median;
    row->ceiling_time += (double)record->work / record->ceiling_rate;
    row->ok_count++;
}

static void add_column(struct section *section, const struct record *record)
{
    for (size_t i = 0; i < section->column_count; i++)
        if (same_text(section->columns[i]->workload_id, record->workload_id))
            return;
    size_t place = section->column_count++;
    for (; place > 0 && section->columns[place - 1]->size > record->size; place--)
        section->columns[place] = section->columns[place - 1];
    section->columns[place] = record;
}

static void arrange(struct section *section)
{
    section->row_count = section->column_count = 0;
    for (size_t i = 0; i < section->results->record_count; i++) {
        const struct record *record = &section->results->records[i];
        if (!same_text(record->dataset_id, section->first->dataset_id) || record->work == 0)
            continue;
        size_t row = 0;
        while (row < section->row_count && !same_setting(section->rows[row].first, record))
            row++;
        if (row == section->row_count)
            section->rows[section->row_count++] = (struct row){.first = record};
        add_to_row(&section->rows[row], record);
        add_column(section, record);
    }

    section->size_name = workload_phrase(workload_named(section->first->workload), "{size}");
    section->label_width = (int)strlen(section->size_name.text);
    for (struct row *row = section->rows; row < section->rows + section->row_count; row++) {
        row->label = settings_describe(&row->shared);
        if (row->skipped_count < row->count)
            section->label_width = MAX(section->label_width, (int)strlen(row->label.text));
    }
}

static void print_cell(const struct section *section, const struct row *row, size_t column)
{
    char text[32] = "-", mark = ' ';
    for (size_t i = 0; i < section->results->record_count; i++) {
        const struct record *record = &section->results->records[i];
        if (!same_text(record->workload_id, section->columns[column]->workload_id) ||
            !same_setting(record, row->first))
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
    printf("%*s%c", CELL_WIDTH - 1, text, mark);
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

static void print_block(const struct section *section, size_t first, size_t end)
{
    const bool is_last = end == section->column_count;
    printf("\n  %*s", section->label_width, section->size_name.text);
    for (size_t column = first; column < end; column++)
        printf("%*llu ", CELL_WIDTH - 1, (unsigned long long)section->columns[column]->size);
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
    }
}

/* Skipped configurations differ only in their figures; other causes are each worth a line. */
static bool same_trouble(const struct record *a, const struct record *b)
{
    return same_backend_and_device(a, b) && a->status == b->status &&
           (a->status == STATUS_SKIPPED || a->status == STATUS_WRONG ||
            same_text(a->reason, b->reason));
}

static void print_trouble(const struct results *results, size_t index)
{
    const struct record *record = &results->records[index];
    size_t count = 0;
    for (size_t i = 0; i < results->record_count; i++)
        if (same_trouble(record, &results->records[i])) {
            if (i < index)
                return;
            count++;
        }
    printf("%s on %s: %zu %s; %s%s\n", record->backend, device_title(record).text, count,
           status_name(record->status), count > 1 ? "the first: " : "", or_empty(record->reason));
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
    bool has_unsettled = false, has_underfilled = false;
    size_t throttled = 0;
    for (size_t i = 0; i < results->record_count; i++) {
        const struct record *record = &results->records[i];
        has_unsettled |= record->status == STATUS_OK && !record->settled && !record->underfilled;
        has_underfilled |= record->status == STATUS_OK && record->underfilled;
        throttled += cJSON_GetArraySize(record->throttled) > 0;
    }
    printf(
        "error: the row's widest 95%% interval. ceiling: share of the rate on registers alone.\n");
    if (has_unsettled)
        printf("~ did not settle: too few repeats, or a busy machine.\n");
    if (has_underfilled)
        printf("* the workload is too small to fill the device, which can go faster.\n");
    if (throttled)
        printf("A device was throttled in %zu configurations.\n", throttled);
    print_uncounted(results);
    for (size_t i = 0; i < results->record_count; i++)
        if (results->records[i].status != STATUS_OK)
            print_trouble(results, i);
}

static bool opens_section(const struct results *results, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (same_text(results->records[i].dataset_id, results->records[index].dataset_id))
            return false;
    return true;
}

static void print_section(struct section *section)
{
    arrange(section);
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

bool table_print(const struct results *results, struct error *error)
{
    struct section section = {
        .results = results,
        .rows = allocate(results->record_count, sizeof *section.rows, error),
        .columns = allocate(results->record_count, sizeof(struct record *), error),
    };
    const bool ok = section.rows && section.columns;
    for (size_t i = 0; ok && i < results->record_count; i++)
        if (opens_section(results, i)) {
            section.first = &results->records[i];
            print_section(&section);
        }
    if (ok && results->record_count > 0)
        print_notes(results);
    free(section.rows);
    free(section.columns);
    return ok;
}

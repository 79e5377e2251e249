#include "harness/present/text/rows.h"

#include <math.h>
#include <string.h>

#include "harness/results/identity.h"

int records_by_dataset(const struct record *a, const struct record *b)
{
    return strcmp(or_empty(a->dataset_id), or_empty(b->dataset_id));
}

int records_by_task(const struct record *a, const struct record *b)
{
    return strcmp(a->workload_id, b->workload_id);
}

bool same_setting(const struct record *a, const struct record *b)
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
            (record->is_default[tunable] && tunable != TUNABLE_WORK_GROUP &&
             tunable != TUNABLE_THREADS))
            row->shared.tunables[tunable] = 0;

    const struct interval rate = record->rate;
    const double error = MAX(rate.high - rate.median, rate.median - rate.low) / rate.median;
    row->widest_error = record->wall_s.count > 1 ? MAX(row->widest_error, error) : NAN;
    row->work += (double)record->work;
    row->time += (double)record->work / rate.median;
    row->ceiling_time += (double)record->work / record->ceiling_rate;
    model_total_add(&row->model, record);
    row->ok_count++;
}

size_t rows_arrange(struct row *rows, struct record_group dataset)
{
    size_t count = 0;
    for (size_t i = 0; i < dataset.count; i++) {
        const struct record *record = dataset.records[i];
        if (record->work == 0)
            continue;
        size_t row = 0;
        while (row < count && !same_setting(rows[row].first, record))
            row++;
        if (row == count)
            rows[count++] = (struct row){.first = record};
        add_to_row(&rows[row], record);
    }
    for (struct row *row = rows; row < rows + count; row++)
        row->label = settings_describe(&row->shared);
    return count;
}

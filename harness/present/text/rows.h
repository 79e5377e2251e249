/* A plan's records, summed up by setting: what the table and the ranking are made of. */
#pragma once

#include "harness/analysis/study/models.h"
#include "harness/results/groups.h"

/* One setting on one device. */
struct row {
    const struct record *first;
    struct settings shared; /* what all of its ok records have in common */
    struct settings_text label;
    size_t ok_count, skipped_count, count;
    double work, time, ceiling_time, widest_error;
    struct model_total model;
};

record_order records_by_dataset, records_by_task;

/* What the backend or a tuning file chooses may change with the task, and is still one setting. */
bool same_setting(const struct record *a, const struct record *b);

/* Fills at most as many rows as the dataset has records, and returns how many. */
size_t rows_arrange(struct row *rows, struct record_group dataset);

/* Rows and bars for plots/bars.gp. */
#pragma once

#include "harness/analysis/study/study.h"
#include "harness/present/figures/plot.h"

enum {
    BAR_COLUMNS_MAX = 32
};

/* Starts zeroed but for the plot. */
struct bars {
    struct plot *plot;
    const struct study_device *heading; /* the last one added */
    int row;                            /* the current one, from 1 */
    char label[2 * STUDY_NAME_SIZE];    /* of that row */
    const char *quantities[BAR_COLUMNS_MAX];
    int column_count;
};

/* The quantity is borrowed. `title` stands under the axis. */
void bars_add_column(struct bars *bars, const char *quantity, const char *title);

/* Starts a row, under its device's heading. `detail` follows the label, and may be NULL. */
void bars_add_row(struct bars *bars, const struct implementation *implementation,
                  const char *detail);

/* Adds a bar to the row, in a column counted from 1. One that covers only some of the dataset's
 * tasks is hollow, and says so. */
void bars_add_value(struct bars *bars, int column, struct interval value, size_t task_count,
                    const struct dataset *dataset);

/* Puts words where a bar would be. */
void bars_add_gap(struct bars *bars, int column, const char *reason);

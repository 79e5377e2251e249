/* Results in other tools' formats, on standard output. Notes go to standard error. */
#pragma once

#include "harness/analysis/study/input.h"
#include "harness/analysis/tracking/metric.h"

struct export_source {
    const struct study_input *input;
    const struct results *selected; /* the same selection, record by record */
    bool follows[METRIC_COUNT];     /* for the trackers */
};

/* A row for every record, whatever its status, and a column for every field that is one value. */
bool export_csv(const struct export_source *source, struct error *error);

/* For the P3 Analysis Library: each backend's best rate on each device, with each task as a
 * problem, or with the first dataset's total as the only one. */
bool export_p3(const struct export_source *source, struct error *error);
bool export_p3_total(const struct export_source *source, struct error *error);

/* For trackers: one figure for each configuration that ran, under a name that stays the same from
 * commit to commit. */
bool export_github_action_benchmark(const struct export_source *source, struct error *error);
bool export_bencher(const struct export_source *source, struct error *error);

/* For a paper: a booktabs table for each dataset, with each backend's total on each device. */
bool export_latex(const struct export_source *source, struct error *error);

/* Results in other tools' formats, on standard output. */
#pragma once

#include "harness/results/results.h"

/* A row for every record, whatever its status, and a column for every field that is one value. */
bool export_csv(const struct results *results, struct error *error);

/* For the P3 Analysis Library: each backend's best rate on each task and device. */
bool export_p3(const struct results *results, struct error *error);

/* For trackers: one figure for each configuration that ran, under a name that stays the same from
 * commit to commit. */
bool export_github_action_benchmark(const struct results *results, struct error *error);
bool export_bencher(const struct results *results, struct error *error);

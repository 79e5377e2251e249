/* Each configuration's speed from commit to commit, and where it changed for good. */
#pragma once

#include "harness/analysis/tracking/configurations.h"
#include "harness/analysis/tracking/steps.h"
#include "harness/analysis/tracking/timeline.h"

/* One configuration, with a point for each commit at which it ran. */
struct track {
    struct identity identity;
    size_t *commits;      /* rising indexes into the timeline */
    double *log_rate;     /* the median over that commit's runs */
    const char **drivers; /* of one of that commit's runs; never NULL */
    size_t point_count;
    struct step *steps;
    size_t step_count;
};

/* Points into the results that it was made from. */
struct history {
    struct timeline timeline;
    struct track *tracks; /* none is empty */
    size_t track_count;
    size_t run_count;
    double threshold;
};

/* `order_path` is as for `timeline_build`. The history must be freed even after a failure. */
bool history_build(struct history *history, const struct results *results, const char *order_path,
                   double threshold, struct error *error);
void history_free(struct history *history);

/* How much a configuration's speed or cost changed, and how sure that is. docs/ci.md gives the
 * method. */
#pragma once

#include "harness/analysis/tracking/configurations.h"
#include "harness/analysis/tracking/metric.h"
#include "harness/analysis/tracking/speed.h"

struct change {
    double before, after;
    double estimate, low, high; /* as fractions of `before`: -0.2 is a fifth less */
};

/* In these, each side has a timed record with the metric, and `risk` is the chance that noise alone
 * takes the truth past one given end of the interval. */

/* For runs made at different times. `drift` is the standard deviation of a side's log speed that
 * nothing in its records shows. */
bool change_between_runs(const struct tracked_configuration *base,
                         const struct tracked_configuration *new, enum metric metric, double drift,
                         double risk, struct change *change, struct error *error);

/* For runs made in alternation, so that the two sides' nth records share their drift. */
bool change_within_pairs(const struct tracked_configuration *base,
                         const struct tracked_configuration *new, enum metric metric, double risk,
                         struct change *change, struct error *error);

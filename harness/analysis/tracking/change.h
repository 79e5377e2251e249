/* How much a configuration's speed changed, and how sure that is. docs/ci.md gives the method. */
#pragma once

#include "harness/analysis/tracking/configurations.h"
#include "harness/analysis/tracking/speed.h"

struct change {
    double base_rate, new_rate;
    double estimate, low, high; /* as fractions of the base's rate: -0.2 is a fifth fewer */
};

/* In these, each side has a timed record, and `risk` is the chance that noise alone takes the
 * truth past one given end of the interval. */

/* For runs made at different times. `drift` is the standard deviation of a side's log speed that
 * nothing in its records shows. */
bool change_between_runs(const struct tracked_configuration *base,
                         const struct tracked_configuration *new, double drift, double risk,
                         struct change *change, struct error *error);

/* For runs made in alternation, so that the two sides' nth records share their drift. */
bool change_within_pairs(const struct tracked_configuration *base,
                         const struct tracked_configuration *new, double risk,
                         struct change *change, struct error *error);

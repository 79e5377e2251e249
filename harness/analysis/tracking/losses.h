/* Whether it is NEW's fault that it has no time for a configuration that ran in BASE. Most often
 * it is not: the user left it out, or it was at the edge of the budget. */
#pragma once

#include "harness/results/results.h"

/* In these, `ran` is a timed record of `base`. */

/* Why its backend or driver has become unavailable, or NULL if it has not. */
const char *loss_of_driver(const struct record *ran, const struct results *base,
                           const struct results *new);

/* Whether `skipped`, its record in `new`, can only have been skipped for being far slower. */
bool loss_shows_slowdown(const struct record *ran, const struct record *skipped,
                         const struct results *base, const struct results *new);

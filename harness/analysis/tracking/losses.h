/* Whether it is NEW's fault that it has no time for a configuration that ran in BASE. Most often
 * it is not: the user left it out, or it was at the edge of the budget. */
#pragma once

#include "harness/analysis/tracking/configurations.h"

/* What NEW holds of one device through one backend. */
enum presence {
    PRESENCE_NONE,
    PRESENCE_UNTIMED,
    PRESENCE_TIMED,
};
enum presence presence_of(const struct identity *like, const struct configurations *new);

/* In these, `ran` is a timed record of `base`. */

/* For a device that has no presence: why its backend or driver has become unavailable, or NULL if
 * it has not. */
const char *loss_of_driver(const struct record *ran, const struct results *base,
                           const struct results *new);

/* Whether `skipped`, its record in `new`, can only have been skipped for being far slower. Ask only
 * if the device timed nothing, because times are the better evidence: a large input is skipped on
 * an estimate from a small one, which a busy machine can put far out. */
bool loss_shows_slowdown(const struct record *ran, const struct record *skipped,
                         const struct results *base, const struct results *new);

/* --together: several devices as one target, which a team computes (worker/process_team.h). */
#pragma once

#include "harness/devices/selection.h"
#include "harness/devices/tuning.h"
#include "library/teammate.h"

/* If the selection asks for it, replaces the targets with one: the likeliest target of each
 * physical device, together. The selection and the tuning must outlive it. */
bool together_gather(struct targets *targets, const struct selection *selection,
                     const struct tuning *tuning, struct error *error);

/* For an order to one member of that target. Of what is asked of them all, only the threads count.
 */
struct settings together_settings(const struct target *target, size_t member,
                                  const struct order *order, const struct settings *asked);

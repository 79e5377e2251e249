/* --together: several devices as one target, whose solver is a team (library/team.h). Its worker
 * starts a process for each device, so a driver that crashes costs only that device. */
#pragma once

#include "harness/devices/selection.h"
#include "harness/devices/tuning.h"

/* What the pointers refer to must outlive the targets. */
struct together_setup {
    const struct selection *selection;
    const struct tuning *tuning;
    bool waits_for_all; /* as in a team */
    double timeout_s;   /* of the worker's requests; 0 is none */
};

/* If the selection asks for it, replaces the targets with one: the likeliest target of each
 * physical device, together. */
bool together_gather(struct targets *targets, const struct together_setup *setup,
                     struct error *error);

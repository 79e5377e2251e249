/* A target is a device together with the solver that computes one workload on it. */
#pragma once

#include "harness/devices/discovery.h"
#include "kernels/solver.h"

struct target {
    const struct device *device;
    const struct workload *workload;
    const struct solver *solver; /* NULL if there is none; then the only kernel is unavailable */
    struct kernel_list kernels;
    unsigned given_tunables; /* a bit for each `enum tunable` that a flag gives values for */

    /* Of a target that is several devices together; see together.h. */
    const struct target *members;
    size_t member_count;
    bool has_favourite; /* the first is of a likelier kind than the others */
    const struct together *together;
};

/* The targets that compute for it: its members, or else itself. */
static inline size_t target_team_size(const struct target *target)
{
    return MAX(target->member_count, 1);
}

static inline const struct target *target_member(const struct target *target, size_t index)
{
    return target->members ? &target->members[index] : target;
}

struct target target_of(const struct device *device, const struct workload *workload);

/* NULL if the target has no kernel of that name. "auto" is the best that it can run, of those that
 * have the most of the given tunables. */
const struct kernel_info *target_kernel(const struct target *target, const char *name);

/* Whether there is more than one way to run on it. */
bool target_is_tunable(const struct target *target);

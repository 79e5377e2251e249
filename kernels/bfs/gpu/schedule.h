/* The dispatches of a search: an opening, and a sequel that is submitted until the first of the
 * device's frontiers has neither a count nor a shortfall. */
#pragma once

#include "kernels/bfs/gpu/device_graph.h"

struct schedule {
    /* 0 leaves either to the function that records, which writes them back. */
    uint32_t work_group, groups;
    struct recording opening, sequel;
    struct recording
        narrowing; /* packs the levels into `scratch` as bytes; empty if it does not pay */
};

bool schedule_steps(struct schedule *schedule, struct device_graph *loaded, struct error *error);
bool schedule_naive(struct schedule *schedule, struct device_graph *loaded, struct error *error);

/* For those two: builds with the schedule's work-group, or else with the spec's or a lower one. */
static inline const struct compute_program *schedule_build(struct schedule *schedule,
                                                           struct compute *compute,
                                                           struct program_spec spec,
                                                           struct error *error)
{
    if (schedule->work_group) {
        spec.work_group = schedule->work_group;
        return compute_build(compute, &spec, error);
    }
    const struct compute_program *program = compute_build_fitted(compute, &spec, error);
    schedule->work_group = spec.work_group;
    return program;
}

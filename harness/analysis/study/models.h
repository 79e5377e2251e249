/* The speed of hardware that was only simulated: its counted cycles, at the clock that its design
 * was routed for. That is a model, and is never set against what was measured. */
#pragma once

#include "harness/analysis/study/study.h"

/* Of a simulator's records of the task, that with the fewest cycles; NULL if none counted any. */
const struct record *series_model(const struct series *series, size_t task);

/* Starts zeroed. The clock and the modelled time are NAN if the design has not been routed. */
struct model_total {
    size_t task_count;
    double work, peak_work;          /* what was done, and what the cycles had room for */
    double modelled_time, clock_mhz; /* as work over rate, so not in seconds */
    double simulator_time;
};

/* Passes over NULL, and a record that counted no cycles. */
void model_total_add(struct model_total *total, const struct record *record);

/* "modelled at 120 MHz" */
struct phrase describe_model_clock(double clock_mhz);

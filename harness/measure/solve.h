/* For the command that each workload has: computes the user's own input once, on one device, and
 * hands over the answers. */
#pragma once

#include "harness/devices/scout.h"
#include "harness/devices/selection.h"

/* Starts zeroed. */
struct solve_options {
    struct selection selection;
    long tunables[TUNABLE_COUNT];
    const char *tuning_path;
    double timeout_s;
    bool verbose;
};

/* With `selection_options` and `tunable_options`, these fill it. */
extern const struct option_spec solve_options[];

struct solve_request {
    const struct solve_options *options;
    size_t checked_tasks; /* at most so many are verified, but always the first and the last */
    double checked_work;  /* and of each, about so much at most; 0 is no limit */
    bool (*take)(const void *context, const struct task *task, const void *answer,
                 struct error *error);
    const void *context;
    struct process *scout; /* one that was sent for the selected backends; may be NULL */
};

/* Solves each task of the built agenda's one input, in order, on the likeliest of the selected
 * devices. A wrong answer is an error. It stops early if standard output has failed. */
bool solve(const struct agenda *agenda, const struct solve_request *request, struct error *error);

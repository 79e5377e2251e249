/* Linked in place of the clock and the workers: time passes only when a run takes it, so hours of
 * sweeping take no time and always come out the same. */
#pragma once

#include "harness/sweep/options.h"

enum {
    SIMULATED_TASKS_MAX = 8
};

/* One workload, with one input, on one device. A task's work is its size in seconds at a rate of 1.
 * The device's one kernel has work-groups of 32 to 1,024, and 2 to 16 lanes. */
struct simulation {
    /* What the test may change. */
    double (*slowness)(const struct settings *settings); /* NULL: a rate of 1 */
    uint32_t (*answer)(const struct settings *settings); /* NULL: 0. Below 100 is right */
    bool (*supports)(const struct settings *settings);   /* NULL: all */
    double compile_s;                                    /* of each first run with new settings */
    double overhead_s;                                   /* of each run, outside its time */
    double verifying_s; /* of each answer, unless the audit ends first */
    struct workload workload;
    struct sweep_setup setup;

    double now_s, longest_run_s;
    size_t runs;

    struct device device;
    struct target target;
    struct input input;
    struct task tasks[SIMULATED_TASKS_MAX];
};

extern struct simulation simulation;

/* Starts afresh, with a budget of an hour. The sizes end with 0. */
void simulation_start(const uint64_t *sizes);

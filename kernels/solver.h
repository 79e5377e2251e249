/* A solver computes one workload on one family of backends. It is one table of functions, called as
 *
 *     list_kernels      load  [foresee]  (configure  ([reset] run | measure_ceiling)...)...  close
 *
 * The harness calls all but the first only in worker processes. After ERROR_UNSUPPORTED from
 * `configure` the solver can be configured again; after any other failure, only closed. */
#pragma once

#include "kernels/settings.h"
#include "workloads/workload.h"

enum {
    TEAM_MAX = 16 /* devices that can share a task */
};

/* What a simulator counted of the hardware that it stands for. */
struct cycle_count {
    uint64_t cycles;
    double clock_mhz;           /* that the design was routed at; 0 if it has not been */
    double peak_work_per_cycle; /* with every unit busy */
};

/* What a solver knows of one run beyond its answer. The caller presets times to NAN, and zeroes the
 * rest. */
struct run_report {
    double kernel_s;             /* from device timestamps */
    double transfer_s;           /* copies to and from the device */
    double tallies[TALLIES_MAX]; /* whatever the workload counts */
    double shares[TEAM_MAX];     /* of the work, where several devices did it */
    uint64_t work_left;          /* of the task's, if the computation came to its end early */
    bool underfilled;            /* the task is too small to keep the device busy */
    struct cycle_count model;
};

struct solver {
    const char *workload, *family;

    /* Fills a zeroed list from the description alone. */
    void (*list_kernels)(const struct device_info *device, struct kernel_list *kernels);

    /* Puts the input on the device, and returns the state that the other functions take. `device`
     * is what the backend opened. Both stay valid until `close`. A solver with no state has
     * neither function. */
    void *(*load)(void *device, const struct input *input, struct error *error);

    /* Optional, for a caller that wants answers and not times: the tasks are to be run in order,
     * each at most once, with about these settings. The solver may compile for them all now. If it
     * is to run most of them, it may also compute an answer before it is asked for. What goes wrong
     * is left for `configure` to report. */
    void (*foresee)(void *state, const struct settings *settings, bool runs_most);

    /* Readies the solver for one of the input's tasks: all compiling happens here. Coming back to
     * earlier settings is cheap, so a sweep can interleave them. */
    bool (*configure)(void *state, const struct task *task, struct settings *settings,
                      struct error *error);

    /* Optional, and off the clock: restores what a run changes of its own input. */
    bool (*reset)(void *state, struct error *error);

    /* On the clock: writes the configured task's whole answer, keeping nothing for the next call.
     */
    bool (*run)(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error);

    /* Optional. The rate, in the workload's unit, that the device could reach with this kernel. */
    bool (*measure_ceiling)(void *state, double *rate, struct error *error);

    void (*close)(void *state);
};

/* A list for each workload. Each list, and the list of them, ends with NULL. */
extern const struct solver *const *const solver_lists[];

/* NULL if the workload does not run on that family. */
const struct solver *solver_find(const struct workload *workload, const char *family);

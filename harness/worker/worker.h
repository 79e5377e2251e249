/* A worker is a child process that holds one device open, with one input loaded. It sleeps when
 * idle and dies with its parent.
 *
 * A failure that leaves the device in doubt ends the process, and the next call starts another.
 * The worker of several devices together is a team of such processes, and can only run. */
#pragma once

#include "harness/devices/target.h"
#include "harness/probes/counters.h"
#include "harness/probes/sensors.h"
#include "harness/results/results.h"

/* What the pointers refer to must outlive the worker. */
struct worker_setup {
    const struct target *target;
    const struct input *input;
    struct device_caps caps;
    double timeout_s;                 /* for each request; 0 waits for ever */
    const struct text_list *counters; /* NULL: none. Empty: the default set */
    bool read_sensors;
    const char *dump_folder; /* for the backend's programs; may be NULL */
};

/* One run of a task. */
struct run_result {
    struct settings settings; /* as the solver completed them */
    double configure_s;       /* before the clock started; compiling is in here */
    double wall_s;
    double waited_s, probe_s; /* see contention.h; NAN off the CPU and for the briefest runs */
    struct run_report report;
    char hash[HASH_TEXT_SIZE]; /* of the answer */
    struct sensor_state sensors;
};

struct worker;

/* Starts no process yet. Fails only for lack of memory. */
struct worker *worker_create(const struct worker_setup *setup, struct error *error);
void worker_destroy(struct worker *worker);

/* Opens the device and loads the input, unless that is done. Every request below begins so. */
bool worker_start(struct worker *worker, struct error *error);

/* Makes ready for a task, and does not run it. */
bool worker_configure(struct worker *worker, const struct settings *settings,
                      const struct task *task, struct error *error);

/* Times one of the input's tasks. */
bool worker_run(struct worker *worker, const struct settings *settings, const struct task *task,
                struct run_result *result, struct error *error);

/* The last run's answer, which is valid until the next request. */
const void *worker_answer(const struct worker *worker);

/* Untimed passes. What the machine cannot measure fails with ERROR_UNSUPPORTED and the cause. */
bool worker_count_events(struct worker *worker, const struct settings *settings,
                         const struct task *task, struct counter_values *values,
                         struct error *error);
bool worker_measure_power(struct worker *worker, const struct settings *settings,
                          const struct task *task, double *watts, struct error *error);
bool worker_measure_ceiling(struct worker *worker, const struct settings *settings,
                            const struct task *task, double *rate, struct error *error);

void worker_set_timeout(struct worker *worker, double timeout_s);

struct worker_facts {
    unsigned starts;            /* processes that came up so far: a change means cold caches */
    double load_s;              /* opening the device and loading the input */
    uint64_t peak_memory_bytes; /* resident in the process, at any time so far */
    enum status failure;        /* what the last failed call means for a record */
};
struct worker_facts worker_facts(const struct worker *worker);

/* A trial is one task with one choice of settings, being measured. Whatever goes wrong on the
 * device becomes the trial's status; these functions fail only if we are interrupted or out of
 * memory. They pass over a trial whose status is no longer ok. */
#pragma once

#include "harness/measure/verifier.h"
#include "harness/worker/worker.h"

enum {
    SAMPLES_MAX = 10000,
    /* Without --timeout, a request may take this long, plus this many times what is expected. */
    TIMEOUT_BASE_S = 120,
    TIMEOUT_FACTOR = 20,
};

/* A target with an input loaded: where trials run. */
struct runner {
    const struct target *target;
    const struct input *input;
    struct worker *worker;
    struct verifier *verifier;
    double timeout_s; /* 0: follow the time that runs are seen to take */

    int hangs;            /* in a row */
    double lost_s;        /* to the first few of them and to verifying: no budget pays for this */
    unsigned warm_starts; /* the worker's `starts` when it was last warmed up */
    /* A device that fails to start time after time is given up, with the last outcome. */
    int failed_starts;
    enum status start_status;
    char start_reason[REASON_SIZE];
};

struct sample {
    double wall_s, kernel_s, transfer_s, waited_s, probe_s;
    struct sensor_state sensors;
};

/* Set the first three members and zero the rest. */
struct trial {
    struct runner *runner;
    const struct task *task;
    struct settings request;

    enum status status;
    char reason[REASON_SIZE];
    unsigned starts;          /* the worker's, at the last run; 0 before the first */
    struct run_result latest; /* once there has been one */
    double compile_s;
    double expected_s; /* of the next run */
    struct sample *samples;
    size_t sample_count, sample_capacity;
};

__attribute__((format(printf, 3, 4))) void trial_end(struct trial *trial, enum status status,
                                                     const char *format, ...);
void trial_free(struct trial *trial);

/* As they were used, or as they were asked for if it has not run. */
const struct settings *trial_settings(const struct trial *trial);

/* How long one of its runs may take. */
double trial_timeout_s(const struct trial *trial);

/* Runs once and verifies the answer, without keeping the time. */
bool trial_rehearse(struct trial *trial, struct error *error);

/* The same, keeping the time. A worker that is new to this trial rehearses it first. */
bool trial_sample(struct trial *trial, struct error *error);

/* Rehearses until neither the speed nor the device's clock is rising, for `limit_s` at most. */
bool trial_warm_up(struct trial *trial, double limit_s, struct error *error);

/* One sample of each trial, in an order that changes with the round's number. */
bool trials_sample_round(struct trial *const *trials, size_t count, size_t round,
                         struct error *error);

/* The task's, less what its computation left by ending early. */
uint64_t trial_work(const struct trial *trial);

/* The median of the samples; NAN if there are none. */
struct interval trial_wall_s(const struct trial *trial);
struct interval trial_rate(const struct trial *trial);

/* Whether the 95% interval of the median lies within this fraction of it. */
bool trial_is_settled(const struct trial *trial, double precision);

/* Marks the trial wrong if its answer has been refuted since it passed. */
void trial_review(struct trial *trial);

/* A plan: every configuration of a sweep, in the order in which they are measured. */
#pragma once

#include "harness/devices/axes.h"
#include "harness/devices/selection.h"
#include "harness/devices/tuning.h"
#include "harness/measure/trial.h"

enum {
    CONFIGURATIONS_MAX = 1000000,
};

/* How configurations are measured. */
struct method {
    long repeats;     /* 0: until the median is known to within `precision` */
    double precision; /* a fraction */
    double budget_s;  /* for each target */
    double limit_s;   /* the same, on inputs that are not scaled up; at least the budget */
    double timeout_s; /* 0: follow the time that runs are seen to take */
    bool is_verbose;
    bool interleave_all;              /* the whole plan is one batch */
    const struct text_list *counters; /* NULL: none. Empty: the default set */
    enum energy_scope {
        ENERGY_NONE,
        ENERGY_BEST, /* the fastest configuration of each task on each device */
        ENERGY_ALL,
    } energy;
};

/* How long verifying one answer may take. */
double method_verifying_limit_s(const struct method *method);

/* What a plan is made from. It borrows all of this. */
struct plan_inputs {
    const struct agenda *agenda;
    const struct targets *targets;
    const struct selection *selection;
    const struct axes *axes;
    const struct tuning *tuning;
    struct method method;
};

struct configuration {
    const struct target *target;
    int device_ordinal; /* as in a record */
    const struct task *task;
    struct settings request;
    bool is_default_kernel, is_tuned;
    double limit_s; /* it is skipped if it would take the target's time past this */
    size_t variant; /* numbers a target's settings, the same for each task */
    int batch;      /* from 1. Neighbours that share it are sampled in interleaved rounds */
};

/* Ordered by target, input, size and variant. */
struct plan {
    struct plan_inputs inputs;
    struct configuration *configurations;
    size_t count, capacity;
    char id[HASH_TEXT_SIZE]; /* of what is measured and how, before sharding */
    int shard_index, shard_count;
};

/* The plan must be freed even after a failure. */
bool plan_build(struct plan *plan, const struct plan_inputs *inputs, struct error *error);
void plan_free(struct plan *plan);

/* Keeps one of `count` parts of about equal cost. */
bool plan_keep_shard(struct plan *plan, int index, int count, struct error *error);

/* The index after the last configuration that shares a batch, or a target, with `first`. */
size_t plan_batch_end(const struct plan *plan, size_t first);
size_t plan_target_end(const struct plan *plan, size_t first);

struct worker_setup plan_worker_setup(const struct plan_inputs *inputs, const struct target *target,
                                      const struct input *input);

/* Fills the runner. The caller destroys its worker. */
bool plan_open_runner(struct runner *runner, const struct plan_inputs *inputs,
                      const struct target *target, const struct input *input,
                      struct verifier *verifier, struct error *error);

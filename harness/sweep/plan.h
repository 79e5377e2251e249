/* A plan: every configuration of a sweep, in the order in which they are measured. */
#pragma once

#include "harness/devices/selection.h"
#include "harness/measure/trial.h"
#include "harness/sweep/axes.h"
#include "harness/tune/tuning.h"
#include "workloads/workload.h"

enum {
    WORKLOADS_MAX = 8,
    CONFIGURATIONS_MAX = 1000000,
};

/* How configurations are measured. */
struct method {
    long repeats;        /* 0: until the median is known to within `precision` */
    double precision;    /* a fraction */
    double budget_s;     /* for each device */
    double limit_s;      /* for each device, on the first database only; at least the budget */
    double timeout_s;    /* 0: follow the time that searches are seen to take */
    bool interleave_all; /* the whole plan is one batch */
    const struct text_list *counters; /* NULL: none. Empty: the default set */
    enum energy_scope {
        ENERGY_NONE,
        ENERGY_BEST, /* the fastest configuration of each query on each device */
        ENERGY_ALL,
    } energy;
};

/* What a plan is made from. It borrows all of this. */
struct plan_inputs {
    const struct workload *workloads; /* the same queries and scoring, on growing databases */
    size_t workload_count;
    const struct inventory *inventory;
    const struct selection *selection;
    const struct axes *axes;
    const struct tuning *tuning;
    struct method method;
};

struct configuration {
    const struct device *device;
    int device_ordinal; /* as in a record */
    const struct workload *workload;
    size_t query;
    uint64_t cells;
    struct settings request;
    bool is_default_kernel, is_tuned;
    double limit_s; /* it is skipped if it would take the device's time past this */
    size_t variant; /* numbers a device's settings, the same for each query */
    int batch;      /* from 1. Neighbours that share it are sampled in interleaved rounds */
};

/* Ordered by device, workload, query length and variant. */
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

/* The index after the last configuration that shares a batch, or a device, with `first`. */
size_t plan_batch_end(const struct plan *plan, size_t first);
size_t plan_device_end(const struct plan *plan, size_t first);

struct worker_setup plan_worker_setup(const struct plan_inputs *inputs, const struct device *device,
                                      const struct workload *workload);

/* One line for each configuration, on standard output. */
void plan_print(const struct plan *plan);

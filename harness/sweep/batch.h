/* Inside a sweep: sweep.c sets a batch up, batch.c times it, and extras.c and reduced.c add
 * to its records. */
#pragma once

#include "harness/sweep/pace.h"
#include "harness/sweep/progress.h"

/* What a sweep keeps for each target. */
struct target_state {
    struct pace pace;
    size_t next, end;  /* its configurations that are still to come, in the plan */
    double reserved_s; /* the least that its admitted members of this batch still need */

    /* A ceiling depends on the kernel, on the threads and on the input, which may or may not fit a
     * cache; not on the task. */
    const struct input *ceilings_input;
    struct ceiling {
        char kernel[NAME_SIZE];
        int threads;
        double rate;
        char reason[256];
    } ceilings[KERNELS_MAX * CHOICES_MAX];
    size_t ceiling_count;

    char datasets_with_figure[KERNELS_MAX][HASH_TEXT_SIZE]; /* the latest, for each kernel */
};

struct member {
    const struct configuration *configuration;
    struct target_state *state;
    struct trial trial;
};

struct sweep {
    const struct plan *plan;
    struct target_state *states; /* in the targets' order */
    struct runner **runners;     /* those that have a worker */
    size_t runner_count, runner_capacity;
    struct verifier verifier;
    struct progress progress;
    bool *was_recorded;    /* before a --resume, for each configuration */
    struct tally overhead; /* of measured configurations: time that is not running or compiling */
    size_t done;
    double charged_until_s;
};

struct batch {
    struct sweep *sweep;
    struct member *members;
    size_t count;
};

/* Leaves each member's trial with its samples, or with another status than ok. */
bool batch_measure(struct batch *batch, struct error *error);

/* Adds counters, power and the ceiling to the ok members' records, which are in the same order. */
bool batch_add_extras(struct batch *batch, struct record *records, struct error *error);

/* Measures a part of a skipped member's task, if its kernel has no figure on that dataset yet. */
bool batch_add_reduced(struct batch *batch, struct record *records, struct error *error);

/* Learns, from a finished batch that took this long, what time the pace does not foresee. */
void batch_learn_overhead(const struct batch *batch, double elapsed_s);

/* Charges the time since the last call to this member's target, and shows progress. */
void batch_tick(struct batch *batch, struct member *member);

/* The time that the target can still spend if its later configurations are to get their least. */
double target_spare_s(const struct target_state *state, const struct plan *plan, double limit_s);

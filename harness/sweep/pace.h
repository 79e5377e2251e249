/* What we have learnt of one target's speed, and what it has used of its time. Every decision to
 * skip or to stop, and the time left that the progress line shows, rests on this. */
#pragma once

#include "harness/measure/trial.h"
#include "harness/sweep/plan.h"

enum {
    SAMPLES_MIN = 3,  /* without --repeats */
    ROUNDS_MAX = 200, /* likewise */
    RATES_KEPT = 64,  /* variants past this share their entries */
};

struct tally {
    double sum;
    size_t count;
};
void tally_add(struct tally *tally, double sum, size_t count);
double tally_mean(const struct tally *tally); /* 0 if it is empty */

/* Set `method` and zero the rest. */
struct pace {
    const struct method *method;
    double spent_s;
    double latest_rate, variant_rates[RATES_KEPT]; /* work a second; 0 if unknown */
    /* Time spent compiling: for a variant's first task, and for its later ones. */
    struct tally compiling[2];
    struct tally samples; /* that configurations have needed */
};

/* Call before the same configuration's speed is learnt. */
void pace_learn_compiling(struct pace *pace, const struct configuration *configuration,
                          double seconds);

/* Learns from a trial that has been rehearsed or sampled. */
void pace_learn_speed(struct pace *pace, const struct configuration *configuration,
                      const struct trial *trial);

/* Whether these settings have a speed of their own. Until then they are given the latest one. */
bool pace_knows(const struct pace *pace, const struct configuration *configuration);

/* Whether a run could outlast the usual timeout, if its settings were among the slowest. One kernel
 * of a device can be a thousand times slower than another. */
bool pace_may_time_out(const struct configuration *configuration);

/* Learns a rough speed from a shrunken task, in a worker of its own. If the task is small already,
 * or the run fails, it learns nothing: the real run will tell. */
bool pace_probe(struct pace *pace, const struct configuration *configuration,
                const struct plan_inputs *inputs, struct error *error);

double pace_compile_s(const struct pace *pace, const struct configuration *configuration);
double pace_run_s(const struct pace *pace, const struct configuration *configuration);

/* The runs that a configuration needs after its first, at the least. */
double pace_further_runs(const struct pace *pace);

/* The least that measuring it would take. */
double pace_cost_s(const struct pace *pace, const struct configuration *configuration);

/* The configurations among these that would fit in what is left of the device's limit. Of
 * very many, it is an estimate from a sample, so that asking after each batch stays cheap. */
struct outlook {
    double cost_s;
    size_t count, batches;
};
struct outlook pace_outlook(const struct pace *pace, const struct configuration *configurations,
                            size_t count);

/* How long the device will probably take over work that needs `least_s`, with further repeats. */
double pace_time_left_s(const struct pace *pace, double least_s);

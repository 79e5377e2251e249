/* PAPI event counts over every thread of this process, a CPU driver's threads included. */
#pragma once

#include <stddef.h>

#include "support/error.h"

enum {
    COUNTERS_MAX = 32,
    COUNTER_NAME_SIZE = 128,
};

/* Plain data, so that it can cross a pipe. */
struct counter_values {
    struct counter_value {
        char name[COUNTER_NAME_SIZE];
        double count;     /* NAN if it could not be counted */
        char reason[192]; /* why not */
    } values[COUNTERS_MAX];
    size_t count;
};

struct counters;

/* Refuses too many names, or one that is too long. It does not start PAPI. */
bool counters_check_names(const char *const *names, size_t count, struct error *error);

/* A process has one at a time, and uses it from one thread. No names means the default set. An
 * event that this machine cannot count is no error: it is reported with its reason. */
struct counters *counters_open(const char *const *names, size_t count, const char *sysfs,
                               struct error *error);

/* Calls `work` once for each set of events that can be counted together, and gives the counts of
 * one call. Fails only if `work` does. */
bool counters_measure(struct counters *counters, bool (*work)(void *context, struct error *error),
                      void *context, struct counter_values *values, struct error *error);

void counters_close(struct counters *counters);

/* NAN where an event that it needs is missing. */
struct derived_counters {
    double ipc, instructions_per_work, work_per_cycle;
};
struct derived_counters counters_derive(const struct counter_values *values, double work);

/* What this machine offers a benchmark, and why it lacks the rest: the `devices` command's data. */
#pragma once

#include "harness/devices/discovery.h"
#include "harness/probes/counters.h"

struct energy_support {
    char missing[256]; /* why energy cannot be measured; empty if it can */
};

struct survey {
    struct inventory inventory;
    struct energy_support *energy;  /* for each device */
    struct counter_values counters; /* an event that can be counted has no reason */
};

/* Tries drivers, sensors and the named events (none: the default set), each in a child process.
 * The caller frees the survey, also after a failure. */
bool survey_take(struct survey *survey, const struct text_list *backend_names,
                 const struct text_list *events, struct error *error);
void survey_free(struct survey *survey);

/* Whether the backend was among those asked for. */
bool survey_covers(const struct survey *survey, const struct backend *backend);

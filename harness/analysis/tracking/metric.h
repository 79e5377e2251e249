/* What can be followed from run to run: a configuration's speed, and what it costs. */
#pragma once

#include "harness/results/results.h"
#include "support/options.h"

enum metric {
    METRIC_RATE,
    METRIC_COMPILE,
    METRIC_MEMORY,
    METRIC_COUNT
};

/* As --metric spells them; NULL ends them. */
extern const char *const metric_names[METRIC_COUNT + 1];

/* A cost is better when it is smaller, and a record holds one reading of it. */
struct cost {
    const char *title, *unit;
    double floor;     /* smaller readings differ only by chance */
    double scatter;   /* the standard deviation that we assume of a reading's logarithm */
    double threshold; /* the smallest change that counts by default, as a fraction */
};

/* NULL for the rate. */
const struct cost *metric_cost(enum metric metric);

/* NAN unless the record is ok, and has it. */
double metric_value(enum metric metric, const struct record *record);

/* Sets a flag for each metric that is named, or only the rate's if none is. */
void metrics_choose(const struct text_list *names, bool is_chosen[METRIC_COUNT]);

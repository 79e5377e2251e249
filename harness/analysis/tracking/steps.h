/* Lasting changes of level in a noisy series. */
#pragma once

#include <stddef.h>

#include "support/error.h"

enum {
    LASTING_POINTS = 3 /* a change that is over sooner is taken for noise */
};

struct step {
    size_t start;         /* the first point at the new level */
    double before, after; /* the levels */
};

struct step_rules {
    double threshold; /* the smallest change that counts, as a fraction */
    double risk;      /* of taking noise for a step, at one point */
};

/* The values are logarithms. `steps` has room for `count`; they are found in order. */
bool steps_find(const double *values, size_t count, struct step_rules rules, struct step *steps,
                size_t *step_count, struct error *error);

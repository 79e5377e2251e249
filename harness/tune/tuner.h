/* Tunes one target for each size of one problem. */
#pragma once

#include "harness/sweep/progress.h"
#include "harness/tune/descent.h"

struct tuned_target {
    const struct target *target;
    const struct input *input; /* the problem's first; of scaled-up ones, the largest affordable */
    struct finding *findings;  /* by rising size; the caller frees them */
    size_t finding_count, finding_capacity;
    double seconds;
};

/* `tuned` starts with its target and the problem's first input, and is otherwise zeroed. */
bool tuner_tune(const struct sweep_setup *setup, struct verifier *verifier,
                struct tuned_target *tuned, struct error *error);

/* The first input after this one that is of another problem, or NULL. */
const struct input *next_problem(const struct input *input);

/* Withdraws winners whose answers a later device has shown to be wrong. */
void tuner_review(const struct verifier *verifier, struct tuned_target *tuned);

/* Races settings against one another on one task: all are sampled in interleaved rounds, and a
 * clear loser leaves early. These functions fail only as a trial's do. */
#pragma once

#include "harness/measure/trial.h"

enum {
    CANDIDATES_MAX = 512
};

struct candidate {
    struct trial trial;
    bool has_survived; /* it lasted to the end of its latest race */
};

/* Candidates, each at most once. It does not own them. */
struct race {
    struct candidate *entrants[CANDIDATES_MAX];
    size_t count;
};

/* Passes over NULL, one that is there already, and one that has failed. */
void race_add(struct race *race, struct candidate *candidate);

/* Leaves the survivors in the race with fresh samples, fastest first; none if all failed. The
 * first entrant keeps its place unless another is noticeably faster. */
bool race_run(struct race *race, struct error *error);

/* The same without dropping any, and for as long as their medians are unsure, or `limit_s`. */
bool race_measure(struct race *race, double limit_s, struct error *error);

/* Whether measurement cannot tell the two apart. */
bool candidates_tie(const struct candidate *a, const struct candidate *b);

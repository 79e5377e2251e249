/* The commits that runs were made from, in order. */
#pragma once

#include "harness/results/results.h"

struct commit {
    const char *name; /* the run's revision; or else its build's commit, its label or its id */
    const struct run *first_run;
    size_t rank; /* its line in the order file */
};

/* Points into the results that it was made from. */
struct timeline {
    struct commit *commits; /* oldest first */
    size_t count;
    const char *noun;      /* "commit" or "revision" */
    size_t *commit_of_run; /* by index in the results; SIZE_MAX for a run that is left out */
};

/* Commits are ordered by their first run's start. If `order_path` is not NULL, they follow that
 * file instead, in which each line starts with a commit or its abbreviation, and those that it
 * lacks are left out. The timeline must be freed even after a failure. */
bool timeline_build(struct timeline *timeline, const struct results *results,
                    const char *order_path, struct error *error);
void timeline_free(struct timeline *timeline);

/* Like strcmp. Runs of one second keep the order in which they were read. */
int run_start_order(const struct run *a, const struct run *b);

/* A commit's hash cut to `digits`, keeping a suffix such as "-dirty"; any other name as it is. */
struct short_name {
    char text[64];
};
struct short_name commit_short_name(const struct commit *commit, int digits);

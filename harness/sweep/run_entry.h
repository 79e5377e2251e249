/* What a result file says of a run: all that is needed to repeat it. */
#pragma once

#include "harness/results/results.h"
#include "harness/sweep/options.h"

/* What the user said of the run. The first two may be NULL. */
struct run_notes {
    const char *label, *revision;
    char **words; /* the command line, ended by NULL */
};

bool run_entry_fill(struct run *run, const struct sweep_setup *setup, const struct plan *plan,
                    struct run_notes notes, struct error *error);

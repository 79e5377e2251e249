/* What a result file says of a run: all that is needed to repeat it. */
#pragma once

#include "harness/results/results.h"
#include "harness/sweep/options.h"

/* `label` may be NULL; `words` is the command line, ended by NULL. */
bool run_entry_fill(struct run *run, const struct sweep_setup *setup, const struct plan *plan,
                    const char *label, char **words, struct error *error);

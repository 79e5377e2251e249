/* The lines under a table that say what has no rate, and why. */
#pragma once

#include "harness/results/groups.h"

/* With `sums_up_skips`, all that was skipped shares one line. */
bool troubles_print(struct record_group all, bool sums_up_skips, struct error *error);

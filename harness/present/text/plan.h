/* What `run --dry-run` prints. */
#pragma once

#include "harness/sweep/plan.h"

/* TSV on standard output, with a line for each configuration. */
void plan_print(const struct plan *plan);

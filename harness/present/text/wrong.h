/* What `run` says of wrong answers, on standard error. */
#pragma once

#include "harness/sweep/plan.h"

/* For each target that gave some: how many, and the command that repeats the smallest. The results
 * are the plan's. */
void wrong_answers_print(const struct plan *plan, const struct results *results);

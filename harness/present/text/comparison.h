/* A comparison, for a reader. */
#pragma once

#include <stdio.h>

#include "harness/analysis/tracking/comparison.h"

/* "2 slower, 10 same" */
void summary_tally(const struct comparison *comparison, char *text, size_t size);

/* A table for each device, then the tally. */
void summary_print_text(FILE *out, const struct comparison *comparison);

/* For a pull request: the tally, what changed, and the rest folded away. */
void summary_print_markdown(FILE *out, const struct comparison *comparison);

/* What differs between the two sides of a comparison, besides what is being judged. Such
 * differences change speeds, and are easily taken for a commit's doing. */
#pragma once

#include <stdio.h>

#include "harness/analysis/tracking/comparison.h"

/* A line for each: the machine, the build, the environment, and costs that leapt unjudged. */
void circumstances_print(FILE *out, const struct comparison *comparison, const struct run *base,
                         const struct run *new);

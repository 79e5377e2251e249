/* Whether a set of runs covers the plans that they belong to. */
#pragma once

#include "harness/results/results.h"

/* Ends the line of a run that is unfinished. */
#define SHARDS_HINT ": run it again with --resume"

/* A line, with its newline, for each plan that lacks shards and each shard that did not finish; ""
 * if there is none. The caller frees it. */
char *shards_describe_gaps(const struct results *results, struct error *error);

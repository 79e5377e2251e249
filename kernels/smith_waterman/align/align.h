/* Optimal alignments with affine gaps, on one CPU thread, in memory linear in the lengths. Calls
 * share no state, so any number of threads may align at once. */
#pragma once

#include "workloads/smith_waterman/alignment.h"

/* Of equally good alignments, every CPU gives the same one. A pair whose scores could pass
 * SCORE_MAX, of either sign, is an ERROR_INPUT. The caller frees the alignment; after a failure it
 * is zeroed. */
bool align_pair(const struct pair *pair, struct alignment *alignment, struct error *error);

/* The same, under no instruction set above the one of this name. */
bool align_pair_under(const char *isa, const struct pair *pair, struct alignment *alignment,
                      struct error *error);

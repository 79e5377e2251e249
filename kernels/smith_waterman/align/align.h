/* Optimal alignments with affine gaps, on one CPU thread, in memory linear in the lengths. Calls
 * share no state, so any number of threads may align at once. */
#pragma once

#include "workloads/smith_waterman/alignment.h"

/* Of equally good alignments, every CPU gives the same one. A pair whose scores could pass
 * SCORE_MAX, of either sign, is an ERROR_INPUT. The caller frees the alignment; after a failure it
 * is zeroed. */
bool align_pair(const struct pair *pair, struct alignment *alignment, struct error *error);

/* For tests. */
struct align_limits {
    const char *isa; /* none above the instruction set of this name; empty allows any */
    size_t
        tile_side; /* a multiple of 16; it may change which of equally good alignments is given */
};

bool align_pair_under(struct align_limits limits, const struct pair *pair,
                      struct alignment *alignment, struct error *error);

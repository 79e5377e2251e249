/* The search: a pass over the database in 8-bit lanes, then passes in 16 and 32 bits over the
 * subjects that overflowed. A few long subjects may go first, as pieces, in passes of their own. */
#pragma once

#include "kernels/smith_waterman/simd/pieces.h"

/* Aligned memory that grows, and keeps nothing when it does. */
struct buffer {
    uint8_t *bytes;
    size_t size;
};

struct searcher {
    const struct cpu_kernels *kernels; /* these two may change between searches */
    int threads;

    const struct scoring *scoring;
    const struct sequence_set *database;
    uint32_t *order;               /* longest first */
    struct packed_database packed; /* empty if the scoring does not fit 8 bits */

    struct pieces *pieces;
    uint32_t *pending;   /* the subjects of the next pass */
    uint8_t *overflowed; /* a flag for each subject of this one */
    struct buffer letters, profile_16, profile_32, scratch;
};

/* `searcher` starts zeroed, and is to be freed even on failure. */
bool searcher_load(struct searcher *searcher, const struct sequence_set *database,
                   const struct scoring *scoring, struct error *error);

/* `rescored` is the number of subjects that were too much for the first lanes that they ran in. */
bool searcher_run(struct searcher *searcher, struct sequence query, int32_t *scores,
                  size_t *rescored, struct error *error);

void searcher_free(struct searcher *searcher);

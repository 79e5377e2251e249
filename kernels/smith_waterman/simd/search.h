/* The search: a pass over the database in 8-bit lanes, then passes in 16 and 32 bits over the
 * subjects that overflowed. A few long subjects may go first, as pieces, in passes of their own. */
#pragma once

#include "kernels/smith_waterman/simd/pieces.h"
#include "support/memory.h"

enum {
    /* For longer queries a batch's edges outgrow every cache, and pairs are no slower. */
    BATCH_ROWS_MAX = 1 << 17
};

struct pass;

/* What does a pass's jobs. It may change between searches. */
struct engine {
    /* Gives every job's scores to the pass, as pass.h describes. */
    bool (*run_jobs)(struct pass *pass, struct error *error);
    const struct cpu_kernels *kernels; /* if they run in this process */
    size_t vector_bytes;
    int threads;
    /* A longer query, or subject, runs in the pair kernel. */
    size_t batch_rows_max, batch_columns_max;
};

struct searcher {
    struct engine engine;

    const struct scoring *scoring;
    const struct sequence_set *database;
    uint32_t *order;               /* longest first */
    struct packed_database packed; /* empty if the scoring does not fit 8 bits */

    struct pieces *pieces;
    uint32_t *pending;   /* the subjects of the next pass */
    uint8_t *overflowed; /* a flag for each subject of this one */
    struct buffer letters, profile_16, profile_32;
    struct buffer scratch; /* the engine's */
};

/* `searcher` starts zeroed, and is to be freed even on failure. */
bool searcher_load(struct searcher *searcher, const struct sequence_set *database,
                   const struct scoring *scoring, struct error *error);

/* `rescored` is the number of subjects that were too much for the first lanes that they ran in. */
bool searcher_run(struct searcher *searcher, struct sequence query, int32_t *scores,
                  size_t *rescored, struct error *error);

static inline bool searcher_is_underfilled(const struct searcher *searcher)
{
    const struct engine *engine = &searcher->engine;
    return searcher->database->count < (size_t)engine->threads * engine->vector_bytes;
}

void searcher_free(struct searcher *searcher);

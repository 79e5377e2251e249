/* Synthetic queries and databases with the shape of Swiss-Prot; for a DNA scoring, the same lengths
 * with the four bases equally likely. Only integers are used, so every machine gets the same bytes.
 *
 * A query depends on the seed and its length alone, and a database on the seed and its size alone.
 * Changing what is drawn, or in which order, changes every search_query_id. */
#pragma once

#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

enum {
    GENERATED_LENGTH_MAX = 10000000,
    GENERATED_COUNT_MAX = 200000000,
};

/* Both append to `set`, which the caller frees, also after a failure. */
bool generate_query(struct sequence_set *set, long length, uint64_t seed,
                    const struct scoring *scoring, struct error *error);
bool generate_database(struct sequence_set *set, long size, uint64_t seed,
                       const struct scoring *scoring, struct error *error);

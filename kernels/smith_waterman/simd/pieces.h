/* Cuts a few long subjects into pieces, enough to fill every lane of every thread. The pieces
 * overlap by the most columns that an alignment can span, so the best piece's score is the
 * subject's. The overlap grows with the query, so this suits short ones. */
#pragma once

#include "kernels/smith_waterman/simd/batches.h"

enum {
    PIECES_MAX = 1 << 14
};

struct pieces {
    struct sequence_set set; /* a view of the database's residues, with `entries` below */
    struct sequence_entry entries[PIECES_MAX];
    uint32_t indexes[PIECES_MAX];
    uint32_t owners[PIECES_MAX]; /* each piece's subject, in the database */
    int32_t scores[PIECES_MAX];
};

struct cutting {
    size_t length, overlap;
    size_t most; /* pieces; 0 if the subjects are too many */
};

/* The most columns that an alignment with a positive score can span. */
size_t alignment_span(const struct scoring *scoring, struct sequence query);

/* `list` is not empty. */
struct cutting pieces_plan(struct subject_list list, const struct scoring *scoring,
                           struct sequence query, int threads);

struct subject_list pieces_cut(struct pieces *pieces, struct subject_list list,
                               struct cutting cutting);

/* Gives each subject its best piece's score, and returns how many of those exceed `limit`. */
size_t pieces_join(const struct pieces *pieces, int32_t *scores, uint32_t limit);

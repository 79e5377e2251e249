/* One pass of a search: a list of subjects, scored in lanes of one width on all threads. */
#pragma once

#include "kernels/smith_waterman/simd/search.h"

/* The caller sets `searcher` to `scores`, and zeroes the rest, which later passes use again. */
struct pass {
    struct batch_query batch; /* first, for its alignment */
    struct searcher *searcher;
    struct sequence query;

    enum width width;
    struct subject_list subjects;
    size_t loner_count; /* jobs are the loners, one each, and then the batches */
    int32_t *scores;    /* indexed as `subjects.database` is */

    struct pair_query pair_16, pair_32; /* without a profile if not needed */
    size_t rows_bytes, scratch_bytes;   /* a thread's scratch: rows, then a batch */
};

static inline size_t pass_lanes(const struct pass *pass)
{
    return pass->searcher->kernels->vector_bytes / pass->width;
}

/* Leaves in `subjects` those that overflowed a batch. `overflows` counts them, and the loners that
 * were scored twice. */
bool pass_run(struct pass *pass, size_t *overflows, struct error *error);

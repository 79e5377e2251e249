/* One pass of a search: a list of subjects, scored in lanes of one width by the engine. */
#pragma once

#include "kernels/smith_waterman/simd/search.h"
#include "support/basics.h"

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
    size_t rows_bytes;                  /* of scratch space for any one job's kernel */
};

/* Leaves in `subjects` those that overflowed a batch. `overflows` counts them, and the loners that
 * were scored twice. */
bool pass_run(struct pass *pass, size_t *overflows, struct error *error);

/* The rest is for engines. A position is one in `subjects`. */

static inline size_t pass_lanes(const struct pass *pass)
{
    return pass->searcher->engine.vector_bytes / pass->width;
}

static inline size_t pass_job_count(const struct pass *pass)
{
    return pass->loner_count +
           DIVIDE_UP(pass->subjects.count - pass->loner_count, pass_lanes(pass));
}

/* Of the job's first subject. */
static inline size_t pass_position(const struct pass *pass, size_t job)
{
    const size_t loners = MIN(job, pass->loner_count);
    return loners + (job - loners) * pass_lanes(pass);
}

/* A loner runs in 16 bits if this is so, and in 32 bits if it is not or if it overflows. */
static inline bool pass_tries_16(const struct pass *pass)
{
    return pass->width != WIDTH_32 && pass->pair_16.profile;
}

/* Whether the batches are those of the packed database. An engine packs any others. */
bool pass_is_packed(const struct pass *pass);

/* Where the batch at this position starts in the packed database's columns. */
size_t pass_packed_start(const struct pass *pass, size_t position);

/* Takes the scores of the job at this position. Threads may do so at the same time. */
void pass_take_scores(const struct pass *pass, size_t position, const uint32_t *scores);

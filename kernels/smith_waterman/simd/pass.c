#include "kernels/smith_waterman/simd/pass.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/simd/query.h"
#include "support/basics.h"
#include "support/memory.h"

static bool prepare_pair(struct pass *pass, struct pair_query *pair, struct buffer *profile,
                         enum width width, struct error *error)
{
    const struct scoring *scoring = pass->searcher->scoring;
    const size_t vector_bytes = pass->searcher->engine.vector_bytes;
    const size_t bytes = pair_segment_rows(pass->query.length, vector_bytes, width) * vector_bytes;
    pass->rows_bytes = MAX(pass->rows_bytes, 2 * bytes);
    if (pair->profile)
        return true;
    if (!buffer_grow(profile, (size_t)scoring->letter_count * bytes, error))
        return false;
    *pair = pair_query_prepare(scoring, pass->query, profile->bytes, vector_bytes, width);
    return true;
}

static bool prepare_loners(struct pass *pass, struct error *error)
{
    struct searcher *searcher = pass->searcher;
    const uint32_t limit = pair_costs(searcher->scoring, WIDTH_16).limit;
    const size_t matches = MIN(pass->query.length, subject_at(pass->subjects, 0).length);
    const bool needs_16 = pass->width != WIDTH_32 && limit > 0;
    const bool needs_32 =
        !needs_16 || matches * (size_t)scoring_range(searcher->scoring).highest > limit;
    return (!needs_16 ||
            prepare_pair(pass, &pass->pair_16, &searcher->profile_16, WIDTH_16, error)) &&
           (!needs_32 ||
            prepare_pair(pass, &pass->pair_32, &searcher->profile_32, WIDTH_32, error));
}

static bool prepare_batches(struct pass *pass, struct error *error)
{
    struct searcher *searcher = pass->searcher;
    if (!buffer_grow(&searcher->letters, pass->query.length + LETTERS_AHEAD, error))
        return false;
    batch_query_prepare(&pass->batch, searcher->scoring, pass->query, searcher->letters.bytes,
                        pass->width);
    pass->rows_bytes =
        MAX(pass->rows_bytes, 2 * pass->query.length * searcher->engine.vector_bytes);
    return true;
}

bool pass_is_packed(const struct pass *pass)
{
    return pass->width == WIDTH_8 && pass->subjects.database == pass->searcher->database;
}

size_t pass_packed_start(const struct pass *pass, size_t position)
{
    const struct searcher *searcher = pass->searcher;
    const size_t slot = (size_t)(pass->subjects.indexes - searcher->order) + position -
                        searcher->packed.loner_count;
    return searcher->packed.starts[slot / VECTOR_BYTES_MAX] + slot % VECTOR_BYTES_MAX;
}

void pass_take_scores(const struct pass *pass, size_t position, const uint32_t *scores)
{
    const bool is_loner = position < pass->loner_count;
    const struct subject_list subjects =
        subject_range(pass->subjects, position, is_loner ? 1 : pass_lanes(pass));
    for (size_t lane = 0; lane < subjects.count; lane++) {
        pass->scores[subjects.indexes[lane]] = (int32_t)scores[lane];
        if (!is_loner && scores[lane] > pass->batch.costs.limit)
            pass->searcher->overflowed[position + lane] = true;
    }
}

static size_t count_rescored_loners(const struct pass *pass)
{
    size_t count = 0;
    for (size_t i = 0; pass_tries_16(pass) && i < pass->loner_count; i++)
        count += (uint32_t)pass->scores[pass->subjects.indexes[i]] > pass->pair_16.costs.limit;
    return count;
}

/* Moves the flagged subjects to `pending`, which may be the list itself, and clears the flags. */
static struct subject_list take_overflowed(struct searcher *searcher, struct subject_list subjects)
{
    size_t count = 0;
    uint8_t *const flags = searcher->overflowed, *const end = flags + subjects.count;
    for (uint8_t *flag = flags; (flag = memchr(flag, true, (size_t)(end - flag))); *flag++ = false)
        searcher->pending[count++] = subjects.indexes[flag - flags];
    return (struct subject_list){subjects.database, searcher->pending, count};
}

bool pass_run(struct pass *pass, size_t *overflows, struct error *error)
{
    if ((pass->loner_count > 0 && !prepare_loners(pass, error)) ||
        (pass->loner_count < pass->subjects.count && !prepare_batches(pass, error)) ||
        !pass->searcher->engine.run_jobs(pass, error))
        return false;
    const size_t loners_rescored = count_rescored_loners(pass);
    pass->subjects = take_overflowed(pass->searcher, pass->subjects);
    *overflows = loners_rescored + pass->subjects.count;
    return true;
}

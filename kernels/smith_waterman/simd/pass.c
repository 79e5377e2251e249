#include "kernels/smith_waterman/simd/pass.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/simd/query.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    PAGE_BYTES = 4096
};

static bool grow(struct buffer *buffer, size_t size, struct error *error)
{
    if (buffer->bytes && size <= buffer->size)
        return true;
    free(buffer->bytes);
    *buffer = (struct buffer){allocate_aligned(size, 1, error), size};
    return buffer->bytes != NULL;
}

/* Other batches are packed by the thread that runs them. */
static bool is_packed(const struct pass *pass)
{
    return pass->width == WIDTH_8 && pass->subjects.database == pass->searcher->database;
}

static bool prepare_pair(struct pass *pass, struct pair_query *pair, struct buffer *profile,
                         enum width width, struct error *error)
{
    const struct scoring *scoring = pass->searcher->scoring;
    const size_t vector_bytes = pass->searcher->kernels->vector_bytes;
    const size_t bytes = pair_segment_rows(pass->query.length, vector_bytes, width) * vector_bytes;
    pass->rows_bytes = MAX(pass->rows_bytes, 2 * bytes);
    if (pair->profile)
        return true;
    if (!grow(profile, (size_t)scoring->letter_count * bytes, error))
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

static bool prepare_pass(struct pass *pass, struct error *error)
{
    struct searcher *searcher = pass->searcher;
    if (pass->loner_count > 0 && !prepare_loners(pass, error))
        return false;

    size_t columns_bytes = 0;
    if (pass->loner_count < pass->subjects.count) {
        if (!grow(&searcher->letters, pass->query.length, error))
            return false;
        batch_query_prepare(&pass->batch, searcher->scoring, pass->query, searcher->letters.bytes,
                            pass->width);
        pass->rows_bytes =
            MAX(pass->rows_bytes, 2 * pass->query.length * searcher->kernels->vector_bytes);
        if (!is_packed(pass))
            columns_bytes = batch_bytes(subject_range(pass->subjects, pass->loner_count, 1));
    }
    /* A page apart, or one thread's prefetcher takes lines from the next thread. */
    pass->rows_bytes = ROUND_UP(pass->rows_bytes, VECTOR_BYTES_MAX);
    pass->scratch_bytes = ROUND_UP(pass->rows_bytes + columns_bytes, PAGE_BYTES) + PAGE_BYTES;
    return grow(&searcher->scratch, (size_t)searcher->threads * pass->scratch_bytes, error);
}

/* Returns whether the loner had to be scored twice. */
static bool run_loner(const struct pass *pass, size_t position, uint8_t *scratch)
{
    const struct cpu_kernels *kernels = pass->searcher->kernels;
    const struct sequence subject = subject_at(pass->subjects, position);
    const bool tries_16 = pass->width != WIDTH_32 && pass->pair_16.profile;
    uint32_t score = tries_16 ? kernels->pair_16(&pass->pair_16, subject, scratch) : 0;
    const bool overflowed = score > pass->pair_16.costs.limit;
    if (!tries_16 || overflowed)
        score = kernels->pair_32(&pass->pair_32, subject, scratch);
    pass->scores[pass->subjects.indexes[position]] = (int32_t)score;
    return overflowed;
}

static const uint8_t *packed_columns(const struct packed_database *packed, size_t position)
{
    const size_t slot = position - packed->loner_count;
    return packed->columns + packed->starts[slot / VECTOR_BYTES_MAX] + slot % VECTOR_BYTES_MAX;
}

static void run_batch(const struct pass *pass, size_t position, uint8_t *scratch)
{
    const struct searcher *searcher = pass->searcher;
    const struct subject_list subjects = subject_range(pass->subjects, position, pass_lanes(pass));
    struct subject_batch batch = {NULL, subject_at(subjects, 0).length, subjects.count};
    uint32_t scores[VECTOR_BYTES_MAX];
    if (is_packed(pass)) {
        batch.columns =
            packed_columns(&searcher->packed, (size_t)(subjects.indexes - searcher->order));
    } else {
        batch.columns = scratch + pass->rows_bytes;
        pack_batch(subjects, scratch + pass->rows_bytes, pass->width);
    }
    if (pass->width == WIDTH_8)
        searcher->kernels->batch_8(&pass->batch, batch, scratch, scores);
    else
        searcher->kernels->batch_16(&pass->batch, batch, scratch, scores);
    for (size_t lane = 0; lane < subjects.count; lane++) {
        pass->scores[subjects.indexes[lane]] = (int32_t)scores[lane];
        if (scores[lane] > pass->batch.costs.limit)
            searcher->overflowed[position + lane] = true;
    }
}

/* Returns how many loners were scored twice. */
static size_t run_jobs(const struct pass *pass)
{
    const struct searcher *searcher = pass->searcher;
    const size_t loners = pass->loner_count, lanes = pass_lanes(pass);
    const size_t jobs = loners + DIVIDE_UP(pass->subjects.count - loners, lanes);
    size_t rescored = 0;
#pragma omp parallel for num_threads(searcher->threads) schedule(monotonic : dynamic) reduction(+ : rescored) if (jobs > 1)
    for (size_t job = 0; job < jobs; job++) {
        uint8_t *scratch =
            searcher->scratch.bytes + (size_t)omp_get_thread_num() * pass->scratch_bytes;
        if (job < loners)
            rescored += run_loner(pass, job, scratch);
        else
            run_batch(pass, loners + (job - loners) * lanes, scratch);
    }
    return rescored;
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
    if (!prepare_pass(pass, error))
        return false;
    const size_t loners_rescored = run_jobs(pass);
    pass->subjects = take_overflowed(pass->searcher, pass->subjects);
    *overflows = loners_rescored + pass->subjects.count;
    return true;
}

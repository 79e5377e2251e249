#include "kernels/smith_waterman/simd/openmp.h"

#include <omp.h>

#include "kernels/smith_waterman/simd/pass.h"

enum {
    PAGE_BYTES = 4096
};

static void run_loner(const struct pass *pass, size_t position, uint8_t *rows)
{
    const struct cpu_kernels *kernels = pass->searcher->engine.kernels;
    const struct sequence subject = subject_at(pass->subjects, position);
    uint32_t score = pass_tries_16(pass) ? kernels->pair_16(&pass->pair_16, subject, rows) : 0;
    if (!pass_tries_16(pass) || score > pass->pair_16.costs.limit)
        score = kernels->pair_32(&pass->pair_32, subject, rows);
    pass_take_scores(pass, position, &score);
}

/* `room` is for a batch that is not packed yet. */
static void run_batch(const struct pass *pass, size_t position, uint8_t *rows, uint8_t *room)
{
    const struct cpu_kernels *kernels = pass->searcher->engine.kernels;
    const struct subject_list subjects = subject_range(pass->subjects, position, pass_lanes(pass));
    struct subject_batch batch = {room, subject_at(subjects, 0).length, subjects.count};
    uint32_t scores[VECTOR_BYTES_MAX];
    if (pass_is_packed(pass))
        batch.columns = pass->searcher->packed.columns + pass_packed_start(pass, position);
    else
        pack_batch(subjects, room, pass->width);
    (pass->width == WIDTH_8 ? kernels->batch_8 : kernels->batch_16)(&pass->batch, batch, rows,
                                                                    scores);
    pass_take_scores(pass, position, scores);
}

static bool run_jobs(struct pass *pass, struct error *error)
{
    struct searcher *searcher = pass->searcher;
    const int threads = searcher->engine.threads;
    const size_t jobs = pass_job_count(pass), loners = pass->loner_count;
    const size_t rows_bytes = ROUND_UP(pass->rows_bytes, VECTOR_BYTES_MAX);
    const size_t room_bytes = loners < jobs && !pass_is_packed(pass)
                                  ? batch_bytes(subject_range(pass->subjects, loners, 1))
                                  : 0;
    /* A page apart, or one thread's prefetcher takes lines from the next thread. */
    const size_t thread_bytes = ROUND_UP(rows_bytes + room_bytes, PAGE_BYTES) + PAGE_BYTES;
    if (!buffer_grow(&searcher->scratch, (size_t)threads * thread_bytes, error))
        return false;

#pragma omp parallel for num_threads(threads) schedule(monotonic : dynamic) if (jobs > 1)
    for (size_t job = 0; job < jobs; job++) {
        uint8_t *rows = searcher->scratch.bytes + (size_t)omp_get_thread_num() * thread_bytes;
        if (job < loners)
            run_loner(pass, job, rows);
        else
            run_batch(pass, pass_position(pass, job), rows, rows + rows_bytes);
    }
    return true;
}

struct engine openmp_engine(const struct cpu_kernels *kernels, int threads)
{
    return (struct engine){
        .run_jobs = run_jobs,
        .kernels = kernels,
        .vector_bytes = kernels->vector_bytes,
        .threads = threads,
        .batch_rows_max = BATCH_ROWS_MAX,
        .batch_columns_max = SEQUENCE_LENGTH_MAX,
    };
}

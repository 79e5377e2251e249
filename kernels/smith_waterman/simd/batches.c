#include "kernels/smith_waterman/simd/batches.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    CACHED_COLUMNS = 256, /* stay in the nearest cache while every lane is written */
    HUGE_LENGTH = 1 << 17,
    THREADED_BYTES = 1 << 24, /* less is packed sooner than threads start */
};

/* Packing precedes the query. This lies between the costs for short and long ones. */
static const double TYPICAL_PAIR_COST = 0.1;

struct subject_list subject_range(struct subject_list list, size_t first, size_t count)
{
    return (struct subject_list){list.database, list.indexes + first,
                                 MIN(count, list.count - first)};
}

size_t count_residues(struct subject_list list)
{
    size_t total = 0;
    for (size_t i = 0; i < list.count; i++)
        total += subject_at(list, i).length;
    return total;
}

static double estimate_time(struct subject_list list, size_t loner_count, struct batching batching)
{
    double total = 0, longest_job = 0;
    for (size_t i = 0; i < list.count; i += i < loner_count ? 1 : batching.lanes) {
        const double job =
            (double)subject_at(list, i).length * (i < loner_count ? batching.pair_cost : 1);
        total += job;
        longest_job = MAX(longest_job, job);
    }
    return MAX(total / batching.threads, longest_job);
}

size_t count_loners(struct subject_list list, struct batching batching)
{
    size_t best_count = 0;
    double best_time = estimate_time(list, 0, batching);
    /* Past a batch for each thread, there is work enough to fill all lanes. */
    const size_t most = MIN(list.count, batching.lanes * (size_t)batching.threads);
    for (size_t count = 0; count < most;) {
        count = MIN(count + 1 + count / 4, most);
        const double time = estimate_time(list, count, batching);
        if (time < best_time)
            best_time = time, best_count = count;
    }
    return best_count;
}

size_t batch_bytes(struct subject_list list)
{
    return (subject_at(list, 0).length + BLOCK_COLUMNS_MAX - 1) * VECTOR_BYTES_MAX;
}

void pack_batch(struct subject_list list, uint8_t *columns, enum width width)
{
    uint8_t empty[VECTOR_BYTES_MAX];
    for (size_t i = 0; i < sizeof empty; i++)
        empty[i] = i % width == 0 ? LETTER_PADDING : LETTER_BLANK;
    for (size_t start = 0, size = batch_bytes(list); start < size; start += sizeof empty)
        memcpy(columns + start, empty, sizeof empty);

    for (size_t first = 0; first < subject_at(list, 0).length; first += CACHED_COLUMNS)
        for (size_t lane = 0; lane < list.count; lane++) {
            const struct sequence subject = subject_at(list, lane);
            for (size_t j = first; j < MIN(first + CACHED_COLUMNS, subject.length); j++)
                columns[j * VECTOR_BYTES_MAX + lane * width] = subject.residues[j];
        }
}

/* Huge subjects that cannot fill a batch would waste megabytes in each idle lane. */
static size_t count_huge_loners(struct subject_list list)
{
    size_t count = 0;
    while (count < list.count && subject_at(list, count).length > HUGE_LENGTH)
        count++;
    return count < VECTOR_BYTES_MAX ? count : 0;
}

bool packed_database_build(struct packed_database *packed, struct subject_list list,
                           struct error *error)
{
    const size_t lanes = VECTOR_BYTES_MAX;
    const size_t huge = count_huge_loners(list);
    packed->loner_count = huge + count_loners(subject_range(list, huge, list.count),
                                              (struct batching){lanes, TYPICAL_PAIR_COST, 1});
    list = subject_range(list, packed->loner_count, list.count);
    packed->batch_count = DIVIDE_UP(list.count, lanes);
    packed->starts = allocate(packed->batch_count, sizeof *packed->starts, error);
    if (!packed->starts)
        return false;

    for (size_t i = 0; i < packed->batch_count; i++) {
        packed->starts[i] = packed->bytes;
        packed->bytes += batch_bytes(subject_range(list, i * lanes, lanes));
    }
    packed->columns = allocate_unset(packed->bytes, 1, error);
    if (!packed->columns)
        return false;
#pragma omp parallel for schedule(dynamic, 16) if (packed->bytes > THREADED_BYTES)
    for (size_t i = 0; i < packed->batch_count; i++)
        pack_batch(subject_range(list, i * lanes, lanes), packed->columns + packed->starts[i],
                   WIDTH_8);
    return true;
}

void packed_database_free(struct packed_database *packed)
{
    free(packed->starts);
    free(packed->columns);
}

#include "kernels/smith_waterman/simd/pieces.h"

#include "support/basics.h"

/* An alignment earns at most each query row's highest entry, and pays at least gap_extend for each
 * column that it skips. */
size_t alignment_span(const struct scoring *scoring, struct sequence query)
{
    if (scoring->gap_extend == 0)
        return SEQUENCE_LENGTH_MAX;
    int32_t highest[MATRIX_STRIDE] = {0};
    for (int row = 0; row < scoring->letter_count; row++)
        for (int column = 0; column < scoring->letter_count; column++)
            highest[row] = MAX(highest[row], scoring->matrix[row][column]);
    size_t earned = 0;
    for (size_t i = 0; i < query.length; i++)
        earned += (size_t)highest[query.residues[i]];
    return query.length + earned / (size_t)scoring->gap_extend;
}

struct cutting pieces_plan(struct subject_list list, const struct scoring *scoring,
                           struct sequence query, int threads)
{
    if (2 * list.count > PIECES_MAX)
        return (struct cutting){0};
    const size_t most =
        MIN(ROUND_UP(2 * list.count, VECTOR_BYTES_MAX * (size_t)threads), PIECES_MAX);
    /* Each subject may need one piece more than its share. */
    const size_t stride = 1 + count_residues(list) / (most - list.count);
    const size_t overlap = alignment_span(scoring, query);
    return (struct cutting){stride + overlap, overlap, most};
}

struct subject_list pieces_cut(struct pieces *pieces, struct subject_list list,
                               struct cutting cutting)
{
    uint32_t count = 0;
    for (size_t i = 0; i < list.count; i++) {
        const struct sequence_entry subject = list.database->entries[list.indexes[i]];
        /* The last piece is as long as the others, which keeps the list sorted. */
        const size_t length = MIN(cutting.length, subject.length), last = subject.length - length;
        for (size_t start = 0;; start += cutting.length - cutting.overlap) {
            pieces->entries[count] = (struct sequence_entry){
                .start = subject.start + MIN(start, last), .length = length};
            pieces->owners[count] = list.indexes[i];
            pieces->indexes[count] = count;
            count++;
            if (start >= last)
                break;
        }
    }
    pieces->set = (struct sequence_set){
        .count = count, .residues = list.database->residues, .entries = pieces->entries};
    return (struct subject_list){&pieces->set, pieces->indexes, count};
}

size_t pieces_join(const struct pieces *pieces, int32_t *scores, uint32_t limit)
{
    size_t above = 0;
    for (size_t i = 0; i < pieces->set.count;) {
        const uint32_t owner = pieces->owners[i];
        int32_t best = 0;
        for (; i < pieces->set.count && pieces->owners[i] == owner; i++)
            best = MAX(best, pieces->scores[i]);
        scores[owner] = best;
        above += (uint32_t)best > limit;
    }
    return above;
}

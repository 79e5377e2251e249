/* Compiles the kernels at each width for the header from look_up/ that was included before, as the
 * `struct cpu_kernels` named TARGET. */
#pragma once

#include "kernels/smith_waterman/simd/batch.h"
#include "kernels/smith_waterman/simd/ceiling.h"
#include "kernels/smith_waterman/simd/pair.h"

static void batch_8(const struct batch_query *query, struct subject_batch batch, void *rows,
                    uint32_t *scores)
{
    score_batch(query, batch, rows, scores, WIDTH_8);
}

static void batch_16(const struct batch_query *query, struct subject_batch batch, void *rows,
                     uint32_t *scores)
{
    score_batch(query, batch, rows, scores, WIDTH_16);
}

static uint32_t pair_16(const struct pair_query *query, struct sequence subject, void *rows)
{
    return score_pair(query, subject.residues, subject.length, rows, WIDTH_16);
}

static uint32_t pair_32(const struct pair_query *query, struct sequence subject, void *rows)
{
    return score_pair(query, subject.residues, subject.length, rows, WIDTH_32);
}

static uint64_t spin(size_t turns, void *sink, enum width width)
{
    return width == WIDTH_8    ? spin_cells(turns, sink, WIDTH_8)
           : width == WIDTH_16 ? spin_cells(turns, sink, WIDTH_16)
                               : spin_cells(turns, sink, WIDTH_32);
}

const struct cpu_kernels TARGET = {VECTOR_BYTES, batch_8, batch_16, pair_16, pair_32, spin};

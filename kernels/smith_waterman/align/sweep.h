/* What block.c hands to the vector kernel.
 *
 * Rows are striped as in simd/pair.h: each lane holds a segment of consecutive rows. A column is a
 * vector of H and one of the next column's E for each row of a segment, and then its `carry` and
 * `best`. The stored H knows of no gap from the segments above: `carry` is the F that enters each
 * segment, and is applied when H is read. `best` is the highest G so far. */
#pragma once

#include "workloads/smith_waterman/sequences.h"

enum {
    LANES_MAX = 8,
};

/* The place of each vector in the pairs that a column consists of. */
enum {
    SLOT_H = 0,
    SLOT_E = 1,
    SLOT_CARRY = 0,
    SLOT_BEST = 1,
    SLOT_COUNT = 2,
};

/* H in a cell beside a block, and the E or F with which a gap from there enters the block. */
struct edge {
    int32_t h, gap;
};

struct sweep {
    struct sequence subject;
    size_t rows, segment_rows;
    int32_t gap_open, gap_extend, floor;
    const uint32_t *profile; /* [subject code][row of a segment][lane] */
    uint32_t *columns;       /* the first is given: the left edge */
    size_t column_step;      /* in lanes; 0 overwrites each column with the next */
    const struct edge *top;
    struct edge *bottom;
};

struct sweep_kernel {
    size_t lanes;
    void (*run)(const struct sweep *sweep);
};

extern const struct sweep_kernel sweep_baseline, sweep_avx2;

/* Lanes compare as unsigned. */
static inline uint32_t lane_of(int32_t score)
{
    return (uint32_t)score ^ 1U << 31;
}

static inline int32_t score_of(uint32_t lane)
{
    return (int32_t)(lane ^ 1U << 31);
}

/* H in a row of the segment that is in `lane` of this column. */
static inline int32_t sweep_h(const struct sweep *sweep, const uint32_t *column, size_t lanes,
                              size_t lane, size_t row)
{
    const int32_t stored = score_of(column[(row * SLOT_COUNT + SLOT_H) * lanes + lane]);
    const int64_t carried =
        score_of(column[(sweep->segment_rows * SLOT_COUNT + SLOT_CARRY) * lanes + lane]) -
        (int64_t)row * sweep->gap_extend;
    const int32_t floored = stored > sweep->floor ? stored : sweep->floor;
    return carried > floored ? (int32_t)carried : floored;
}

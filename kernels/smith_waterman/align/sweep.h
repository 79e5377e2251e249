/* What block.c hands to the vector kernel.
 *
 * Rows are striped as in simd/pair.h: each lane holds a segment of consecutive rows. A column is a
 * vector of H and one of the next column's E for each row of a segment, and then its `carry` and
 * `best`. The stored H knows of no gap from the segments above: `carry` is the F that enters each
 * segment, and is applied when H is read. `best` is the highest G so far. */
#pragma once

#include "kernels/vector/common.h"
#include "workloads/smith_waterman/sequences.h"

enum {
    LANES_MAX = 16,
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
    enum width width;
    size_t lanes, rows, segment_rows;
    int32_t gap_open, gap_extend, floor;
    const void *profile; /* [subject code][row of a segment][lane] */
    uint8_t *columns;    /* the first is given: the left edge */
    size_t column_step;  /* in bytes; 0 overwrites each column with the next */
    const struct edge *top;
    struct edge *bottom;
};

struct sweep_kernel {
    size_t vector_bytes;
    void (*run)(const struct sweep *sweep);
};

extern const struct sweep_kernel sweep_baseline, sweep_avx2;

/* Lanes compare as unsigned, so a score of 0 is in the middle of their range. */
INLINE uint32_t lane_of(int32_t score, enum width width)
{
    return (uint32_t)score + (1U << (8 * width - 1));
}

INLINE int32_t score_of(uint32_t lane, enum width width)
{
    return (int32_t)(lane - lane_of(0, width));
}

INLINE void set_lane(void *lanes, size_t index, uint32_t value, enum width width)
{
    if (width == WIDTH_16)
        memcpy((uint8_t *)lanes + index * WIDTH_16, &value, WIDTH_16);
    else
        memcpy((uint8_t *)lanes + index * WIDTH_32, &value, WIDTH_32);
}

/* In a slot of the pair for row `r` of the segments, or of the pair after the last. */
INLINE size_t place_of(const struct sweep *sweep, size_t r, size_t slot, size_t lane)
{
    return (r * SLOT_COUNT + slot) * sweep->lanes + lane;
}

INLINE int32_t score_at(const struct sweep *sweep, const void *column, size_t place)
{
    return score_of(lane_at(column, place, sweep->width), sweep->width);
}

/* H in a row of the segment that is in `lane` of this column. */
INLINE int32_t sweep_h(const struct sweep *sweep, const void *column, size_t lane, size_t r)
{
    const int32_t stored = score_at(sweep, column, place_of(sweep, r, SLOT_H, lane));
    const int64_t carried =
        score_at(sweep, column, place_of(sweep, sweep->segment_rows, SLOT_CARRY, lane)) -
        (int64_t)r * sweep->gap_extend;
    const int32_t floored = stored > sweep->floor ? stored : sweep->floor;
    return carried > floored ? (int32_t)carried : floored;
}

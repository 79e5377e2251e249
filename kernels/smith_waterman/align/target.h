/* block.h's recurrence in sweep.h's layout, as the `struct sweep_kernel` named TARGET. Include a
 * header from vector/ first. Lanes have 32 bits, so nothing is computed twice for overflow. */
#pragma once

#include "kernels/smith_waterman/align/sweep.h"
#include "support/basics.h"

enum {
    LANES = VECTOR_BYTES / WIDTH_32
};
_Static_assert((int)LANES_MAX % LANES == 0, "a block of LANES_MAX rows needs no padding");

struct constants {
    vector gap_open, gap_extend, floor;
    vector decay; /* what a gap loses from a segment's first row to its last */
};

/* What one column hands to the next, beside its H and E. */
struct front {
    vector carry, best;
    vector last_h, f; /* in each segment's last row, and below it, without the carry */
};

INLINE vector splat(uint32_t value)
{
    return vector_splat(value, WIDTH_32);
}

INLINE vector larger(vector a, vector b)
{
    return vector_max(a, b, WIDTH_32);
}

INLINE vector minus(vector a, vector b)
{
    return vector_subtract(a, b, WIDTH_32);
}

/* H in the row above each segment. */
INLINE vector h_above(const struct front *front, int32_t top_h, const struct constants *constants)
{
    const vector carried = minus(larger(front->carry, constants->decay), constants->decay);
    return vector_shift_up(larger(larger(front->last_h, constants->floor), carried),
                           splat(lane_of(top_h)), WIDTH_32);
}

/* `before` and `column` may be the same. */
INLINE void advance(struct front *front, const vector *before, vector *column, size_t rows,
                    const vector *substitutions, int32_t top_h, const struct constants *constants)
{
    const vector extend = constants->gap_extend;
    vector diagonal = h_above(front, top_h, constants);
    vector carry = front->carry, best = front->best, h = constants->floor, f = constants->floor;
    for (size_t r = 0; r < rows; r++, before += SLOT_COUNT, column += SLOT_COUNT) {
        const vector e = before[SLOT_E];
        const vector g = larger(vector_add(diagonal, substitutions[r], WIDTH_32), e);
        const vector opened = minus(g, constants->gap_open);
        best = larger(best, g);

        diagonal = larger(before[SLOT_H], carry);
        carry = larger(minus(carry, extend), constants->floor);

        column[SLOT_H] = h = larger(g, f);
        column[SLOT_E] = larger(minus(e, extend), opened);
        f = larger(minus(f, extend), opened);
    }
    *front = (struct front){.best = best, .last_h = h, .f = larger(f, constants->floor)};
}

/* Takes F from the top edge down through the segments, and gives what leaves the last. */
INLINE int32_t join_segments(struct front *front, int32_t top_f, int64_t segment_cost)
{
    uint32_t leaving[LANES], entering[LANES];
    memcpy(leaving, &front->f, sizeof leaving);
    int64_t f = lane_of(top_f);
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        entering[lane] = (uint32_t)f;
        f = MAX(f - segment_cost, (int64_t)leaving[lane]);
    }
    memcpy(&front->carry, entering, sizeof entering);
    return score_of((uint32_t)f);
}

static void run_sweep(const struct sweep *given)
{
    const struct sweep sweep = *given; /* a copy, which the stores cannot alias */
    const size_t rows = sweep.segment_rows;
    const size_t last_lane = (sweep.rows - 1) / rows, last_row = (sweep.rows - 1) % rows;
    const int64_t segment_cost = (int64_t)rows * sweep.gap_extend;
    const struct constants constants = {
        .gap_open = splat((uint32_t)sweep.gap_open),
        .gap_extend = splat((uint32_t)sweep.gap_extend),
        .floor = splat(lane_of(sweep.floor)),
        .decay = splat((uint32_t)MIN(segment_cost - sweep.gap_extend, UINT32_MAX)),
    };
    const vector *profile = (const vector *)sweep.profile;
    vector *column = (vector *)sweep.columns;
    struct front front = {.carry = constants.floor,
                          .best = constants.floor,
                          .last_h = column[(rows - 1) * SLOT_COUNT + SLOT_H]};
    for (size_t j = 1; j <= sweep.subject.length; j++) {
        const vector *before = column;
        column += sweep.column_step / LANES;
        advance(&front, before, column, rows, profile + sweep.subject.residues[j - 1] * rows,
                sweep.top[j - 1].h, &constants);
        sweep.bottom[j].gap =
            join_segments(&front, MAX(sweep.top[j].gap, sweep.floor), segment_cost);
        column[rows * SLOT_COUNT + SLOT_CARRY] = front.carry;
        column[rows * SLOT_COUNT + SLOT_BEST] = front.best;
        sweep.bottom[j].h = sweep_h(&sweep, (const uint32_t *)column, LANES, last_lane, last_row);
    }
}

const struct sweep_kernel TARGET = {LANES, run_sweep};

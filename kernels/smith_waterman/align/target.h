/* block.h's recurrence in sweep.h's layout, as the `struct sweep_kernel` named TARGET. Include a
 * header from vector/ first. The caller chooses lanes that cannot overflow, so nothing is computed
 * twice. */
#pragma once

#include "kernels/smith_waterman/align/sweep.h"
#include "support/basics.h"

_Static_assert(LANES_MAX *WIDTH_16 % VECTOR_BYTES == 0, "LANES_MAX rows need no padding");

struct constants {
    enum width width;
    vector gap_open, gap_extend, floor;
    vector decay; /* what a gap loses from a segment's first row to its last */
};

/* What one column hands to the next, beside its H and E. */
struct front {
    vector carry, best;
    vector last_h, f; /* in each segment's last row, and below it, without the carry */
};

/* H in the row above each segment. */
INLINE vector h_above(const struct front *front, int32_t top_h, const struct constants *constants)
{
    const enum width width = constants->width;
    const vector decay = constants->decay;
    const vector carried = vector_subtract(vector_max(front->carry, decay, width), decay, width);
    const vector floored = vector_max(front->last_h, constants->floor, width);
    return vector_shift_up(vector_max(floored, carried, width),
                           vector_splat(lane_of(top_h, width), width), width);
}

/* E or F, one cell further on. */
INLINE vector extended(vector gap, vector least, const struct constants *constants)
{
    return vector_max(vector_subtract(gap, constants->gap_extend, constants->width), least,
                      constants->width);
}

/* `before` and `column` may be the same. */
INLINE void advance(struct front *front, const vector *before, vector *column, size_t rows,
                    const vector *substitutions, int32_t top_h, const struct constants *constants)
{
    const enum width width = constants->width;
    vector diagonal = h_above(front, top_h, constants);
    vector carry = front->carry, best = front->best, h = constants->floor, f = constants->floor;
    for (size_t r = 0; r < rows; r++, before += SLOT_COUNT, column += SLOT_COUNT) {
        const vector e = before[SLOT_E];
        const vector g = vector_max(vector_add(diagonal, substitutions[r], width), e, width);
        const vector opened = vector_subtract(g, constants->gap_open, width);
        best = vector_max(best, g, width);

        diagonal = vector_max(before[SLOT_H], carry, width);
        carry = extended(carry, constants->floor, constants);

        column[SLOT_H] = h = vector_max(g, f, width);
        column[SLOT_E] = extended(e, opened, constants);
        f = extended(f, opened, constants);
    }
    *front = (struct front){.best = best, .last_h = h, .f = vector_max(f, constants->floor, width)};
}

/* Takes F from the top edge down through the segments, and gives what leaves the last. */
INLINE int32_t join_segments(struct front *front, int32_t top_f, int64_t segment_cost,
                             enum width width)
{
    const size_t lanes = VECTOR_BYTES / width;
    const vector leaving = front->f;
    vector entering;
    int64_t f = lane_of(top_f, width);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < lanes; lane++) {
        set_lane(&entering, lane, (uint32_t)f, width);
        f = MAX(f - segment_cost, (int64_t)lane_at(&leaving, lane, width));
    }
    front->carry = entering;
    return score_of((uint32_t)f, width);
}

/* It takes a copy, which the stores cannot alias, and whose layout the compiler knows. */
INLINE void run_at_width(struct sweep sweep, enum width width)
{
    sweep.width = width;
    sweep.lanes = VECTOR_BYTES / width;
    const size_t rows = sweep.segment_rows;
    const size_t last_lane = (sweep.rows - 1) / rows, last_row = (sweep.rows - 1) % rows;
    const int64_t segment_cost = (int64_t)rows * sweep.gap_extend;
    const int64_t lane_max = width == WIDTH_16 ? UINT16_MAX : UINT32_MAX;
    const struct constants constants = {
        .width = width,
        .gap_open = vector_splat((uint32_t)sweep.gap_open, width),
        .gap_extend = vector_splat((uint32_t)sweep.gap_extend, width),
        .floor = vector_splat(lane_of(sweep.floor, width), width),
        .decay = vector_splat((uint32_t)MIN(segment_cost - sweep.gap_extend, lane_max), width),
    };
    const vector *profile = sweep.profile;
    vector *column = (vector *)sweep.columns;
    struct front front = {.carry = constants.floor,
                          .best = constants.floor,
                          .last_h = column[(rows - 1) * SLOT_COUNT + SLOT_H]};
    for (size_t j = 1; j <= sweep.subject.length; j++) {
        const vector *before = column;
        column += sweep.column_step / VECTOR_BYTES;
        advance(&front, before, column, rows, profile + sweep.subject.residues[j - 1] * rows,
                sweep.top[j - 1].h, &constants);
        sweep.bottom[j].gap =
            join_segments(&front, MAX(sweep.top[j].gap, sweep.floor), segment_cost, width);
        column[rows * SLOT_COUNT + SLOT_CARRY] = front.carry;
        column[rows * SLOT_COUNT + SLOT_BEST] = front.best;
        sweep.bottom[j].h = sweep_h(&sweep, column, last_lane, last_row);
    }
}

static void run_sweep(const struct sweep *sweep)
{
    if (sweep->width == WIDTH_16)
        run_at_width(*sweep, WIDTH_16);
    else
        run_at_width(*sweep, WIDTH_32);
}

const struct sweep_kernel TARGET = {VECTOR_BYTES, run_sweep};

/* The pair kernel: reference.c's recurrence for one subject, in Farrar's striped layout. Each lane
 * holds a segment of consecutive query rows, and a score x is stored as x + costs.zero.
 *
 * A column is computed as if no gap ran from one segment into the next. The F that leaves each
 * segment then gives the `carry` that enters every later one. Farrar repairs the column in a loop
 * whose length depends on the data, and which is slow for similar sequences. Here the carry is
 * applied as the next column reads H, at a fixed three operations a cell. It need not reach E: as
 * in batch.h, two adjacent gaps can be taken in the other order.
 *
 * Exact up to `costs.limit`, by batch.h's argument. Include a header from vector/ first. */
#pragma once

#include "support/basics.h"

enum {
    OVERFLOW_CHECK_COLUMNS = 32
};

struct stripe {
    vector h, e;
};

struct pair_constants {
    vector zero, gap_open, gap_extend;
    vector decay; /* what a gap loses from a segment's first row to its last */
};

/* What one column hands to the next, beside its stripes. */
struct column {
    vector carry;
    vector above; /* H in the row above each segment */
    vector best;
};

/* max(a - b, 0) */
INLINE vector subtract_saturating(vector a, vector b, enum width width)
{
    return vector_subtract(vector_max(a, b, width), b, width);
}

/* Hands each segment's last H and F, as it computed them alone, to the segments below. */
INLINE void join_segments(struct column *column, vector h, vector f,
                          const struct pair_constants *constants, enum width width)
{
    const vector zero = constants->zero;
    const vector above = vector_shift_up(vector_max(h, zero, width), zero, width);
    vector carry = vector_shift_up(vector_max(f, zero, width), zero, width);
    for (;;) {
        const vector carry_above =
            vector_shift_up(subtract_saturating(carry, constants->decay, width), zero, width);
        const vector through = subtract_saturating(carry_above, constants->gap_extend, width);
        if (!vector_any_greater(through, carry, width)) {
            column->above = vector_max(above, carry_above, width);
            column->carry = carry;
            return;
        }
        carry = vector_max(carry, through, width);
    }
}

INLINE void advance_column(struct column *column, GLOBAL struct stripe *restrict stripes,
                           size_t rows, GLOBAL const vector *substitutions,
                           const struct pair_constants *constants, enum width width)
{
    const vector zero = constants->zero, extend = constants->gap_extend;
    vector diagonal = column->above;
    vector carry = column->carry, best = column->best, f = zero;
    for (size_t r = 0; r < rows; r++) {
        const vector e = stripes[r].e;
        const vector g = vector_max(vector_add(diagonal, substitutions[r], width), e, width);
        const vector opened = vector_subtract(g, constants->gap_open, width);
        best = vector_max(best, g, width);

        diagonal = vector_max(stripes[r].h, carry, width);
        carry = vector_max(vector_subtract(carry, extend, width), zero, width);

        stripes[r].h = vector_max(g, f, width);
        stripes[r].e = vector_max(vector_subtract(e, extend, width), opened, width);
        f = vector_max(vector_subtract(f, extend, width), opened, width);
    }
    column->best = best;
    join_segments(column, stripes[rows - 1].h, f, constants, width);
}

INLINE uint32_t score_pair(const struct pair_query *query, GLOBAL const uint8_t *subject,
                           size_t length, GLOBAL struct stripe *stripes, enum width width)
{
    const struct lane_costs costs = query->costs;
    const size_t rows = query->segment_rows;
    const uint64_t top = ((uint64_t)1 << 8 * width) - 1;
    const struct pair_constants constants = {
        .zero = vector_splat(costs.zero, width),
        .gap_open = vector_splat(costs.gap_open, width),
        .gap_extend = vector_splat(costs.gap_extend, width),
        .decay = vector_splat((uint32_t)MIN((uint64_t)(rows - 1) * costs.gap_extend, top), width),
    };
    const vector limit = vector_splat(costs.zero + costs.limit, width);
    for (size_t r = 0; r < rows; r++)
        stripes[r] = (struct stripe){constants.zero, constants.zero};

    struct column column = {constants.zero, constants.zero, constants.zero};
    GLOBAL const vector *profile = query->profile;
    for (size_t j = 0; j < length; j++) {
        advance_column(&column, stripes, rows, profile + subject[j] * rows, &constants, width);
        if (j % OVERFLOW_CHECK_COLUMNS == 0 && vector_any_greater(column.best, limit, width))
            break;
    }

    const vector lanes = column.best;
    uint32_t best = 0;
    for (size_t lane = 0; lane < VECTOR_BYTES / width; lane++)
        best = MAX(best, lane_at(&lanes, lane, width));
    return best - costs.zero;
}

/* The batch kernel: reference.c's recurrence with one subject in each lane.
 *
 * A block of BLOCK_COLUMNS subject columns stays in registers while the query's rows pass through
 * it. Only the block's last column, H and E for every row, goes through memory.
 *
 * Rows are taken in tiles. In row r of a tile and column c of a block, a score x is stored as
 *
 *     x + zero(r + c),    where zero(d) = costs.zero + d * gap_extend
 *
 * so that extending a gap, which moves one step and costs gap_extend, leaves a stored value as it
 * is. In plain scores, with gain = max(substitution, 0):
 *
 *     G = max(H(diagonal) + substitution, F)
 *     G = max(G, gain)                          in odd columns only
 *     best = max(best, H(diagonal) + gain)      in odd columns only
 *     H = max(G, E)
 *     E = max(E - gap_extend, G - gap_open)     and F likewise
 *
 * An odd column does the work of the even one before it, whose H may be negative and goes
 * unrecorded. `gain` is what the cell would hold after an H of 0, and H + gain is the better of
 * that H and the match which follows it. So a cell averages five maxima and three additions, not
 * six and two. That counts where a CPU has fewer ports for maxima.
 *
 * Gaps open from G, not H, which takes E off the critical path. That forbids a gap down the query
 * straight after one along the subject; the same two in the other order cost the same.
 *
 * A cell exceeds its neighbours by at most the highest matrix entry, and `costs.limit` leaves room
 * for that. So a lane's best score passes the limit before it could take in a wrapped value.
 *
 * Include a header from vector/ first. */
#pragma once

#include "support/basics.h"

/* What one row hands to the next. */
struct block {
    vector diagonal[BLOCK_COLUMNS], f[BLOCK_COLUMNS];
    vector best; /* plus zero(0) */
};

/* What one block hands to the next, for each row. */
struct edge {
    vector h, e;
};

struct batch_constants {
    vector zero[TILE_ROWS_MAX + 2 * BLOCK_COLUMNS];
    vector rise[TILE_ROWS_MAX + 1]; /* zero(d) - zero(0) */
    vector opening;                 /* gap_open - gap_extend */
};

/* Returns the cell's H, and moves its gaps on. */
INLINE vector advance_cell(vector match, vector *e, vector *f, vector opening, enum width width)
{
    const vector g = vector_max(match, *f, width), h = vector_max(g, *e, width);
    const vector opened = vector_subtract(g, opening, width);
    *e = vector_max(*e, opened, width);
    *f = vector_max(*f, opened, width);
    return h;
}

/* Computes row `r` of a tile. Each diagonal is read before the H that replaces it is made, so that
 * the two can share a register. */
INLINE struct edge advance_row(struct block *block, struct edge left, const vector *substitutions,
                               const struct batch_constants *constants, size_t r, vector opening,
                               enum width width)
{
    const vector *gains = substitutions + BLOCK_COLUMNS;
    vector *diagonal = block->diagonal, e = left.e, h = left.h, best = h;
    vector even = vector_add(diagonal[0], substitutions[0], width);
#pragma GCC unroll 5
    for (size_t c = 1; c < BLOCK_COLUMNS; c += 2) {
        diagonal[c - 1] = h;
        const vector gain = gains[c / 2], sum = vector_add(diagonal[c], gain, width);
        best = c == 1 ? sum : vector_max_aside(best, sum, width);
        const vector odd =
            vector_max(vector_add(diagonal[c], substitutions[c], width),
                       vector_add(gain, constants->zero[r + 2 * c - 2], width), width);

        diagonal[c] = advance_cell(even, &e, &block->f[c - 1], opening, width);
        if (c + 1 < BLOCK_COLUMNS)
            even = vector_add(diagonal[c + 1], substitutions[c + 1], width);
        h = advance_cell(odd, &e, &block->f[c], opening, width);
    }
    best = vector_subtract(best, constants->rise[r], width);
    block->best = vector_max_aside(block->best, best, width);
    return (struct edge){h, e};
}

/* Takes a finished tile's rise out of the stored values. */
INLINE void lower_block(struct block *block, vector rise, enum width width)
{
#pragma GCC unroll 10
    for (size_t c = 0; c < BLOCK_COLUMNS; c++) {
        block->diagonal[c] = vector_subtract(block->diagonal[c], rise, width);
        block->f[c] = vector_subtract(block->f[c], rise, width);
    }
}

/* Sets H and F above the first row to 0. The first column's diagonal always comes from the block
 * before, and so stands a block's rise too high; build_profile makes up for that. */
INLINE void start_block(struct block *block, const struct batch_constants *constants,
                        enum width width)
{
#pragma GCC unroll 10
    for (size_t c = 0; c < BLOCK_COLUMNS; c++) {
        block->diagonal[c] =
            vector_subtract(constants->zero[c == 0 ? BLOCK_COLUMNS : c], constants->rise[2], width);
        block->f[c] = constants->zero[c];
    }
}

/* No row follows the last, to record its even columns. */
INLINE void finish_block(struct block *block, const struct batch_constants *constants,
                         enum width width)
{
#pragma GCC unroll 5
    for (size_t c = 1; c < BLOCK_COLUMNS; c += 2) {
        const vector excess = vector_subtract(constants->rise[c], constants->rise[2], width);
        block->best =
            vector_max(block->best, vector_subtract(block->diagonal[c], excess, width), width);
    }
}

/* Added to a diagonal's stored H, a substitution gives a score at the cell's own zero(r + c). A
 * gain gives one at zero(r), so that a row's sums can be compared. Those sums miss a lone match
 * after a negative H, so this returns the highest gain, plus zero(0). */
INLINE vector build_profile(vector profile[][PROFILE_VECTORS], const struct batch_query *query,
                            GLOBAL const uint8_t *columns, const struct batch_constants *constants,
                            enum width width)
{
    vector_look_up(query, columns, profile);
    const vector bias = vector_splat(query->bias, width), zero = constants->zero[0];
    const vector to_zero = vector_subtract(zero, constants->rise[2], width);
    vector best = zero;
    for (size_t letter = 0; letter < query->letter_count; letter++) {
        vector *substitutions = profile[letter], *gains = substitutions + BLOCK_COLUMNS;
        substitutions[0] = vector_subtract(substitutions[0], constants->rise[BLOCK_COLUMNS], width);
        if (width != WIDTH_8)
            for (size_t c = 0; c < BLOCK_COLUMNS; c++)
                substitutions[c] = vector_add(substitutions[c], bias, width);
#pragma GCC unroll 5
        for (size_t c = 1; c < BLOCK_COLUMNS; c += 2) {
            const vector gain =
                vector_max(vector_add(substitutions[c], to_zero, width), zero, width);
            best = vector_max(best, gain, width);
            gains[c / 2] =
                vector_subtract(gain, vector_add(to_zero, constants->rise[c], width), width);
        }
    }
    return best;
}

INLINE void sweep_block(struct block *block, const struct batch_query *query,
                        const struct batch_constants *constants, vector profile[][PROFILE_VECTORS],
                        GLOBAL struct edge *restrict edges, enum width width)
{
    GLOBAL const uint8_t *letters = query->letters;
    const vector opening = constants->opening;
    start_block(block, constants, width);
    for (size_t rows_left = query->length; rows_left > 0;) {
        const size_t rows = MIN(query->tile_rows, rows_left);
        for (size_t r = 0; r < rows; r++) {
            const struct edge right =
                advance_row(block, edges[r], profile[letters[r]], constants, r, opening, width);
            edges[r].h = right.h;
            edges[r].e = vector_subtract(right.e, constants->rise[BLOCK_COLUMNS], width);
        }
        lower_block(block, constants->rise[rows], width);
        edges += rows, letters += rows, rows_left -= rows;
    }
    finish_block(block, constants, width);
}

INLINE void start_batch(const struct batch_query *query, struct batch_constants *constants,
                        GLOBAL struct edge *edges, enum width width)
{
    const struct lane_costs costs = query->costs;
    for (uint32_t d = 0; d < query->tile_rows + 2 * (size_t)BLOCK_COLUMNS; d++)
        constants->zero[d] = vector_splat(costs.zero + d * costs.gap_extend, width);
    for (uint32_t d = 0; d <= MAX(query->tile_rows, BLOCK_COLUMNS); d++)
        constants->rise[d] = vector_splat(d * costs.gap_extend, width);
    constants->opening = vector_splat(costs.gap_open - costs.gap_extend, width);

    for (size_t i = 0, r = 0; i < query->length; i++, r = r + 1 < query->tile_rows ? r + 1 : 0)
        edges[i] = (struct edge){constants->zero[r + BLOCK_COLUMNS - 1], constants->zero[r]};
}

/* With a short query, waiting for a block's letters would be a real share of its time. */
INLINE void prefetch_block(GLOBAL const uint8_t *columns)
{
    for (size_t c = 0; c < BLOCK_COLUMNS; c++)
        vector_prefetch(columns + c * VECTOR_BYTES_MAX);
}

INLINE bool all_above(vector best, size_t lanes, uint32_t bound, enum width width)
{
    for (size_t lane = 0; lane < lanes; lane++)
        if (lane_at(&best, lane, width) <= bound)
            return false;
    return true;
}

INLINE void score_batch(const struct batch_query *query, struct subject_batch batch,
                        GLOBAL struct edge *edges, GLOBAL uint32_t *scores, enum width width)
{
    const struct lane_costs costs = query->costs;
    struct batch_constants constants;
    vector profile[MATRIX_STRIDE][PROFILE_VECTORS];
    start_batch(query, &constants, edges, width);

    struct block block;
    block.best = constants.zero[0];
    for (size_t column = 0; column < batch.column_count; column += BLOCK_COLUMNS) {
        GLOBAL const uint8_t *columns = batch.columns + column * VECTOR_BYTES_MAX;
        block.best = vector_max(block.best,
                                build_profile(profile, query, columns, &constants, width), width);
        if (column + BLOCK_COLUMNS < batch.column_count)
            prefetch_block(columns + (size_t)BLOCK_COLUMNS * VECTOR_BYTES_MAX);
        sweep_block(&block, query, &constants, profile, edges, width);
        if (all_above(block.best, batch.subject_count, costs.zero + costs.limit, width))
            break;
    }

    const vector best = block.best;
    for (size_t lane = 0; lane < batch.subject_count; lane++)
        scores[lane] = lane_at(&best, lane, width) - costs.zero;
}

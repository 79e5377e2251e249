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
 * is. In plain scores, with match = H(diagonal) + substitution:
 *
 *     in an even column                     in an odd column
 *     G = max(match, F)                     gap = max(E, F)
 *     H = max(G, E)                         H = max(match, gap)
 *     opened = max(G - gap_open, 0)         opened = H - gap_open
 *                                           best gap = max(best gap, gap)
 *     E = max(E - gap_extend, opened), and F likewise
 *
 * A gap that a cell opens reaches the cells to its right and below, and so one operation serves two
 * columns. An even column's floor of 0 holds up its own H through F, and the odd column's through
 * E. An odd column's `gap` has seen the even column's H through E, and its own through F: the best
 * score is the best gap plus gap_open. A cell averages five maxima and two additions.
 *
 * The floor hides scores of gap_open or less from the best gap. So H itself is tracked too, until
 * every lane has passed that, which takes proteins a block or two.
 *
 * An even column opens gaps from G, not H, which shortens the critical path. That forbids a gap
 * down the query straight after one along the subject; the two in the other order cost the same.
 * Where a maximum takes two cycles (SLOW_MAXIMA), an odd column spends one more to do likewise.
 *
 * A cell exceeds its neighbours by at most the highest matrix entry, and `costs.limit` leaves room
 * for that. So a lane's best score passes the limit before it could take in a wrapped value.
 *
 * Include a header from look_up/ first. */
#pragma once

#include "support/basics.h"

#ifndef UNROLL_ROWS
#define UNROLL_ROWS
#endif

enum {
    DIAGONALS_MAX = TILE_ROWS_MAX + BLOCK_COLUMNS /* values of r + c */
};

/* What one row hands to the next. */
struct block {
    vector match[BLOCK_COLUMNS], f[BLOCK_COLUMNS];
};

/* What one block hands to the next, for each row. It stands a block's rise too high there. */
struct edge {
    vector h, e;
};

struct batch_state {
    vector zero[DIAGONALS_MAX];
    vector rise[DIAGONALS_MAX]; /* zero(d) - zero(0) */
    vector fall;                /* -rise[BLOCK_COLUMNS] */
    vector opening;             /* gap_open - gap_extend */

    vector best_gaps[DIAGONALS_MAX]; /* as stored, at each r + c */
    vector best_gap, best_h;         /* plus zero(0) */
};

INLINE void open_gaps(vector *e, vector *f, vector opened, enum width width)
{
    *e = vector_max(*e, opened, width);
    *f = vector_max(*f, opened, width);
}

INLINE void track_h(struct batch_state *state, vector h, size_t d, enum width width)
{
    state->best_h = vector_max(state->best_h, vector_subtract(h, state->rise[d], width), width);
}

/* Computes row `r` of a tile. It also makes the next row's matches, so that no row begins by
 * waiting for its substitutions to load. */
INLINE struct edge advance_row(struct block *block, struct edge left, const vector *next_row,
                               struct batch_state *state, size_t r, bool tracks_h, enum width width)
{
    const vector opening = state->opening;
    vector *match = block->match, *f = block->f, e = left.e, h = left.h;
#pragma GCC unroll 5
    for (size_t even = 0, odd = 1; odd < BLOCK_COLUMNS; even += 2, odd += 2) {
        const vector g = vector_max(match[even], f[even], width), even_h = vector_max(g, e, width);
        const vector opened = vector_subtract(g, opening, width);
        open_gaps(&e, &f[even], vector_max(opened, state->zero[r + odd], width), width);
        match[even] = vector_add(h, next_row[even], width);

        const vector gap = vector_max(e, f[odd], width);
#ifdef SLOW_MAXIMA
        const vector opener = vector_max(match[odd], f[odd], width);
        h = vector_max(opener, e, width);
#else
        const vector opener = h = vector_max(match[odd], gap, width);
#endif
        open_gaps(&e, &f[odd], vector_subtract(opener, opening, width), width);
        match[odd] = vector_add(even_h, next_row[odd], width);

        state->best_gaps[r + odd] = vector_max_aside(gap, state->best_gaps[r + odd], width);
        if (tracks_h) {
            track_h(state, even_h, r + even, width);
            track_h(state, h, r + odd, width);
        }
    }
    return (struct edge){h, e};
}

/* Takes a finished tile's rise out of the stored values. */
INLINE void lower_block(struct block *block, vector rise, enum width width)
{
#pragma GCC unroll 10
    for (size_t c = 0; c < BLOCK_COLUMNS; c++) {
        block->match[c] = vector_subtract(block->match[c], rise, width);
        block->f[c] = vector_subtract(block->f[c], rise, width);
    }
}

/* Sets H and F above the first row to 0. */
INLINE void start_block(struct block *block, const vector *first_row,
                        const struct batch_state *state, enum width width)
{
#pragma GCC unroll 10
    for (size_t c = 0; c < BLOCK_COLUMNS; c++) {
        const vector diagonal =
            vector_subtract(state->zero[c == 0 ? BLOCK_COLUMNS : c], state->rise[2], width);
        block->match[c] = vector_add(diagonal, first_row[c], width);
        block->f[c] = state->zero[c];
    }
}

/* Brings the best gap up to date. No row follows the last, to see the F of its odd columns. */
INLINE void finish_block(struct batch_state *state, const struct block *block, size_t tile_rows,
                         enum width width)
{
    vector best = state->best_gap;
#pragma GCC unroll 5
    for (size_t c = 1; c < BLOCK_COLUMNS; c += 2)
        best = vector_max(best, vector_subtract(block->f[c], state->rise[c], width), width);
    for (size_t d = 1; d < tile_rows + BLOCK_COLUMNS - 1; d++)
        best = vector_max(best, vector_subtract(state->best_gaps[d], state->rise[d], width), width);
    state->best_gap = best;
}

/* Added to a diagonal's stored H, a substitution gives a score at the cell's own zero(r + c). */
INLINE void build_profile(vector profile[][BLOCK_COLUMNS], const struct batch_query *query,
                          GLOBAL const uint8_t *columns, vector fall, enum width width)
{
    vector_look_up(query, columns, profile);
    const vector bias = vector_splat(query->bias, width);
    for (size_t letter = 0; letter < query->letter_count; letter++) {
        vector *substitutions = profile[letter];
        substitutions[0] = vector_add(substitutions[0], fall, width);
        if (width != WIDTH_8)
            for (size_t c = 0; c < BLOCK_COLUMNS; c++)
                substitutions[c] = vector_add(substitutions[c], bias, width);
    }
}

/* `tracks_h` is a constant, like `width`: testing it in every row would cost a tenth. */
INLINE void sweep_block(struct batch_state *state, const struct batch_query *query,
                        vector profile[][BLOCK_COLUMNS], GLOBAL struct edge *restrict edges,
                        bool tracks_h, enum width width)
{
    GLOBAL const uint8_t *letters = query->letters;
    const vector fall = state->fall;
    const vector *next_row = profile[letters[1]];
    struct block block;
    start_block(&block, profile[letters[0]], state, width);
    for (size_t rows_left = query->length; rows_left > 0;) {
        const size_t rows = MIN(query->tile_rows, rows_left);
        UNROLL_ROWS
        for (size_t r = 0; r < rows; r++) {
            const struct edge left = {edges[r].h, vector_add(edges[r].e, fall, width)};
            const struct edge right =
                advance_row(&block, left, next_row, state, r, tracks_h, width);
            edges[r].h = right.h;
            edges[r].e = right.e;
            next_row = profile[letters[r + LETTERS_AHEAD]];
        }
        lower_block(&block, state->rise[rows], width);
        edges += rows, letters += rows, rows_left -= rows;
    }
    finish_block(state, &block, query->tile_rows, width);
}

INLINE void start_batch(struct batch_state *state, const struct batch_query *query,
                        GLOBAL struct edge *edges, enum width width)
{
    const struct lane_costs costs = query->costs;
    for (uint32_t d = 0; d < query->tile_rows + BLOCK_COLUMNS; d++) {
        state->rise[d] = vector_splat(d * costs.gap_extend, width);
        state->zero[d] = state->best_gaps[d] =
            vector_splat(costs.zero + d * costs.gap_extend, width);
    }
    state->fall = vector_splat(0 - BLOCK_COLUMNS * costs.gap_extend, width);
    state->opening = vector_splat(costs.gap_open - costs.gap_extend, width);
    state->best_gap = state->best_h = vector_splat(costs.zero, width);

    const vector *zero = state->zero + BLOCK_COLUMNS - 1;
    for (size_t i = 0, r = 0; i < query->length; i++, r = r + 1 < query->tile_rows ? r + 1 : 0)
        edges[i] = (struct edge){zero[r], zero[r + 1]};
}

/* With a short query, waiting for a block's letters would be a real share of its time. */
INLINE void prefetch_block(GLOBAL const uint8_t *columns)
{
    for (size_t c = 0; c < BLOCK_COLUMNS; c++)
        vector_prefetch(columns + c * VECTOR_BYTES_MAX);
}

INLINE uint32_t lane_score(const struct batch_state *state, size_t lane, struct lane_costs costs,
                           enum width width)
{
    const uint32_t gap = lane_at(&state->best_gap, lane, width) - costs.zero;
    return gap > 0 ? gap + costs.gap_open : lane_at(&state->best_h, lane, width) - costs.zero;
}

/* Scores only rise, so the lanes before `first` need no second look. */
INLINE size_t count_lanes_above(const struct batch_state *state, size_t first, size_t lanes,
                                uint32_t bound, struct lane_costs costs, enum width width)
{
    while (first < lanes && lane_score(state, first, costs, width) > bound)
        first++;
    return first;
}

INLINE void score_batch(const struct batch_query *query, struct subject_batch batch,
                        GLOBAL struct edge *edges, GLOBAL uint32_t *scores, enum width width)
{
    const struct lane_costs costs = query->costs;
    const size_t lanes = batch.subject_count;
    struct batch_state state;
    vector profile[MATRIX_STRIDE][BLOCK_COLUMNS];
    start_batch(&state, query, edges, width);

    size_t past_open = 0, overflowed = 0;
    for (size_t column = 0; column < batch.column_count && overflowed < lanes;
         column += BLOCK_COLUMNS) {
        GLOBAL const uint8_t *columns = batch.columns + column * VECTOR_BYTES_MAX;
        build_profile(profile, query, columns, state.fall, width);
        if (column + BLOCK_COLUMNS < batch.column_count)
            prefetch_block(columns + (size_t)BLOCK_COLUMNS * VECTOR_BYTES_MAX);
        if (past_open < lanes)
            sweep_block(&state, query, profile, edges, true, width);
        else
            sweep_block(&state, query, profile, edges, false, width);
        past_open = count_lanes_above(&state, past_open, lanes, costs.gap_open, costs, width);
        overflowed = count_lanes_above(&state, overflowed, lanes, costs.limit, costs, width);
    }

    for (size_t lane = 0; lane < lanes; lane++)
        scores[lane] = lane_score(&state, lane, costs, width);
}

#include "kernels/smith_waterman/align/block.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    PADDING_SCORE = -1 /* of the rows below the last, so that none of them has the best G */
};

INLINE void write_profile(const struct filler *filler, struct sequence query, size_t segment_rows,
                          enum width width)
{
    int32_t padding[MATRIX_STRIDE];
    for (size_t letter = 0; letter < MATRIX_STRIDE; letter++)
        padding[letter] = PADDING_SCORE;
    const size_t lanes = filler->kernel->vector_bytes / width;
    const size_t letters = (size_t)filler->scoring->letter_count;
    uint8_t *profile = filler->profile.bytes;
    for (size_t r = 0; r < segment_rows; r++) {
        const int32_t *scores[LANES_MAX];
        for (size_t lane = 0, i = r; lane < lanes; lane++, i += segment_rows)
            scores[lane] = i < query.length ? filler->scoring->matrix[query.residues[i]] : padding;
        for (size_t letter = 0; letter < letters; letter++)
#pragma GCC unroll 4
            for (size_t lane = 0; lane < lanes; lane++)
                set_lane(profile, (letter * segment_rows + r) * lanes + lane,
                         (uint32_t)scores[lane][letter], width);
    }
}

/* The blocks of a row share one. */
static bool build_profile(struct filler *filler, struct sequence query, size_t segment_rows,
                          struct error *error)
{
    if (filler->profiled.residues == query.residues && filler->profiled.length == query.length)
        return true;
    const size_t vectors = (size_t)filler->scoring->letter_count * segment_rows;
    if (!buffer_grow(&filler->profile, vectors * filler->kernel->vector_bytes, error))
        return false;
    if (filler->width == WIDTH_16)
        write_profile(filler, query, segment_rows, WIDTH_16);
    else
        write_profile(filler, query, segment_rows, WIDTH_32);
    filler->profiled = query;
    return true;
}

static const void *column_at(const struct sweep *sweep, size_t column)
{
    return sweep->columns + column * sweep->column_step;
}

INLINE void set_score(const struct sweep *sweep, size_t place, int32_t score)
{
    set_lane(sweep->columns, place, lane_of(score, sweep->width), sweep->width);
}

static void read_left_edge(struct sweep sweep, const struct edge *left)
{
    const struct edge padding = {sweep.floor, sweep.floor};
    for (size_t lane = 0, i = 1; lane < sweep.lanes; lane++) {
        for (size_t r = 0; r < sweep.segment_rows; r++, i++) {
            const struct edge edge = i <= sweep.rows ? left[i] : padding;
            set_score(&sweep, place_of(&sweep, r, SLOT_H, lane), edge.h);
            set_score(&sweep, place_of(&sweep, r, SLOT_E, lane), edge.gap);
        }
        set_score(&sweep, place_of(&sweep, sweep.segment_rows, SLOT_CARRY, lane), sweep.floor);
    }
}

static void write_right_edge(struct sweep sweep, struct edge *right)
{
    const void *last = column_at(&sweep, sweep.subject.length);
    for (size_t lane = 0, i = 1; i <= sweep.rows; lane++)
        for (size_t r = 0; r < sweep.segment_rows && i <= sweep.rows; r++, i++)
            right[i] = (struct edge){sweep_h(&sweep, last, lane, r),
                                     score_at(&sweep, last, place_of(&sweep, r, SLOT_E, lane))};
}

static int32_t best_up_to(const struct sweep *sweep, size_t column)
{
    int32_t best = INT32_MIN;
    for (size_t lane = 0; lane < sweep->lanes; lane++) {
        const size_t place = place_of(sweep, sweep->segment_rows, SLOT_BEST, lane);
        const int32_t score = score_at(sweep, column_at(sweep, column), place);
        best = MAX(best, score);
    }
    return best;
}

bool block_fill(struct filler *filler, const struct block *block, bool keeps_cells, int32_t *best,
                struct error *error)
{
    const size_t rows = block->query.length, columns = block->subject.length;
    const size_t lanes = filler->kernel->vector_bytes / filler->width;
    const size_t segment_rows = DIVIDE_UP(rows, lanes);
    const size_t column_size = (segment_rows + 1) * SLOT_COUNT * filler->kernel->vector_bytes;
    const size_t column_step = keeps_cells ? column_size : 0;
    if (!build_profile(filler, block->query, segment_rows, error) ||
        !buffer_grow(&filler->columns, column_size + columns * column_step, error))
        return false;

    filler->sweep = (struct sweep){
        .subject = block->subject,
        .width = filler->width,
        .lanes = lanes,
        .rows = rows,
        .segment_rows = segment_rows,
        .gap_open = filler->scoring->gap_open,
        .gap_extend = filler->scoring->gap_extend,
        .floor = filler->floor,
        .profile = filler->profile.bytes,
        .columns = filler->columns.bytes,
        .column_step = column_step,
        .top = block->top,
        .bottom = block->bottom,
    };
    read_left_edge(filler->sweep, block->left);
    filler->kernel->run(&filler->sweep);
    write_right_edge(filler->sweep, block->right);
    block->bottom[0].h = block->left[rows].h;
    block->right[0].h = block->top[columns].h;
    *best = best_up_to(&filler->sweep, columns);
    return true;
}

int32_t block_h(const struct filler *filler, struct cell cell)
{
    const struct sweep *sweep = &filler->sweep;
    if (cell.row == 0)
        return sweep->top[cell.column].h;
    return sweep_h(sweep, column_at(sweep, cell.column), (cell.row - 1) / sweep->segment_rows,
                   (cell.row - 1) % sweep->segment_rows);
}

int32_t block_e(const struct filler *filler, struct cell cell)
{
    const struct sweep *sweep = &filler->sweep;
    const size_t i = cell.row - 1;
    return score_at(sweep, column_at(sweep, cell.column - 1),
                    place_of(sweep, i % sweep->segment_rows, SLOT_E, i / sweep->segment_rows));
}

struct cell block_find_best(const struct filler *filler, int32_t best)
{
    struct cell cell = {1, 1};
    for (size_t last = filler->sweep.subject.length; cell.column < last;) {
        const size_t middle = cell.column + (last - cell.column) / 2;
        if (best_up_to(&filler->sweep, middle) < best)
            cell.column = middle + 1;
        else
            last = middle;
    }
    while (block_h(filler, cell) < best)
        cell.row++;
    return cell;
}

void filler_free(struct filler *filler)
{
    free(filler->profile.bytes);
    free(filler->columns.bytes);
}

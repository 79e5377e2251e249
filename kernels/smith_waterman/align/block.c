#include "kernels/smith_waterman/align/block.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    PADDING_SCORE = -1 /* of the rows below the last, so that none of them has the best G */
};

/* What the array held is lost. */
static bool make_room(struct lane_array *array, size_t count, struct error *error)
{
    if (count <= array->capacity)
        return true;
    free(array->lanes);
    array->lanes = allocate_unset(count, sizeof *array->lanes, error);
    array->capacity = array->lanes ? count : 0;
    return array->lanes;
}

/* The blocks of a row share one. */
static bool build_profile(struct filler *filler, struct sequence query, size_t segment_rows,
                          struct error *error)
{
    if (filler->profiled.residues == query.residues && filler->profiled.length == query.length)
        return true;
    const size_t lanes = filler->kernel->lanes, letter_step = segment_rows * lanes;
    const size_t letters = (size_t)filler->scoring->letter_count;
    if (!make_room(&filler->profile, letters * letter_step, error))
        return false;
    for (size_t r = 0; r < segment_rows; r++)
        for (size_t lane = 0, i = r; lane < lanes; lane++, i += segment_rows) {
            uint32_t *entries = filler->profile.lanes + r * lanes + lane;
            const int32_t *scores =
                i < query.length ? filler->scoring->matrix[query.residues[i]] : NULL;
            for (size_t letter = 0; letter < letters; letter++)
                entries[letter * letter_step] = (uint32_t)(scores ? scores[letter] : PADDING_SCORE);
        }
    filler->profiled = query;
    return true;
}

static uint32_t *column_at(const struct filler *filler, size_t column)
{
    return filler->sweep.columns + column * filler->sweep.column_step;
}

/* The vector in a slot of the pair for row `r` of the segments, or of the pair after the last. */
static uint32_t *slot_at(const struct filler *filler, size_t column, size_t r, size_t slot)
{
    return column_at(filler, column) + (r * SLOT_COUNT + slot) * filler->kernel->lanes;
}

static void read_left_edge(const struct filler *filler, const struct edge *left)
{
    const struct sweep *sweep = &filler->sweep;
    const struct edge padding = {sweep->floor, sweep->floor};
    for (size_t lane = 0, i = 1; lane < filler->kernel->lanes; lane++) {
        for (size_t r = 0; r < sweep->segment_rows; r++, i++) {
            const struct edge edge = i <= sweep->rows ? left[i] : padding;
            slot_at(filler, 0, r, SLOT_H)[lane] = lane_of(edge.h);
            slot_at(filler, 0, r, SLOT_E)[lane] = lane_of(edge.gap);
        }
        slot_at(filler, 0, sweep->segment_rows, SLOT_CARRY)[lane] = lane_of(sweep->floor);
    }
}

static void write_right_edge(const struct filler *filler, struct edge *right)
{
    const struct sweep *sweep = &filler->sweep;
    const size_t last = sweep->subject.length;
    for (size_t lane = 0, i = 1; i <= sweep->rows; lane++)
        for (size_t r = 0; r < sweep->segment_rows && i <= sweep->rows; r++, i++)
            right[i] = (struct edge){
                sweep_h(sweep, column_at(filler, last), filler->kernel->lanes, lane, r),
                score_of(slot_at(filler, last, r, SLOT_E)[lane])};
}

static int32_t best_up_to(const struct filler *filler, size_t column)
{
    const uint32_t *lanes = slot_at(filler, column, filler->sweep.segment_rows, SLOT_BEST);
    uint32_t best = 0;
    for (size_t lane = 0; lane < filler->kernel->lanes; lane++)
        best = MAX(best, lanes[lane]);
    return score_of(best);
}

bool block_fill(struct filler *filler, const struct block *block, bool keeps_cells, int32_t *best,
                struct error *error)
{
    const size_t rows = block->query.length, columns = block->subject.length;
    const size_t segment_rows = DIVIDE_UP(rows, filler->kernel->lanes);
    const size_t column_size = (segment_rows + 1) * SLOT_COUNT * filler->kernel->lanes;
    const size_t column_step = keeps_cells ? column_size : 0;
    if (!build_profile(filler, block->query, segment_rows, error) ||
        !make_room(&filler->columns, column_size + columns * column_step, error))
        return false;

    filler->sweep = (struct sweep){
        .subject = block->subject,
        .rows = rows,
        .segment_rows = segment_rows,
        .gap_open = filler->scoring->gap_open,
        .gap_extend = filler->scoring->gap_extend,
        .floor = filler->floor,
        .profile = filler->profile.lanes,
        .columns = filler->columns.lanes,
        .column_step = column_step,
        .top = block->top,
        .bottom = block->bottom,
    };
    read_left_edge(filler, block->left);
    filler->kernel->run(&filler->sweep);
    write_right_edge(filler, block->right);
    block->bottom[0].h = block->left[rows].h;
    block->right[0].h = block->top[columns].h;
    *best = best_up_to(filler, columns);
    return true;
}

int32_t block_h(const struct filler *filler, struct cell cell)
{
    const struct sweep *sweep = &filler->sweep;
    if (cell.row == 0)
        return sweep->top[cell.column].h;
    return sweep_h(sweep, column_at(filler, cell.column), filler->kernel->lanes,
                   (cell.row - 1) / sweep->segment_rows, (cell.row - 1) % sweep->segment_rows);
}

int32_t block_e(const struct filler *filler, struct cell cell)
{
    const size_t i = cell.row - 1, segment_rows = filler->sweep.segment_rows;
    return score_of(slot_at(filler, cell.column - 1, i % segment_rows, SLOT_E)[i / segment_rows]);
}

struct cell block_find_best(const struct filler *filler, int32_t best)
{
    struct cell cell = {1, 1};
    while (best_up_to(filler, cell.column) < best)
        cell.column++;
    while (block_h(filler, cell) < best)
        cell.row++;
    return cell;
}

void filler_free(struct filler *filler)
{
    free(filler->profile.lanes);
    free(filler->columns.lanes);
}

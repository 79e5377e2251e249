#include "kernels/smith_waterman/align/grid.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    KEPT_TILES_MAX = 8,  /* a block of this area keeps its cells, at 4 or 8 bytes each */
    SIDE_TILES_MAX = 16, /* a path meets at most 31 of the 256 tiles */
};

static size_t cut_side(size_t length, size_t tile_side)
{
    const size_t count = MIN(DIVIDE_UP(length, tile_side), SIDE_TILES_MAX);
    return ROUND_UP(DIVIDE_UP(length, count), LANES_MAX);
}

struct cell grid_corner(const struct grid *grid, struct cell cell)
{
    return (struct cell){(cell.row - 1) / grid->tile_rows * grid->tile_rows,
                         (cell.column - 1) / grid->tile_columns * grid->tile_columns};
}

struct block grid_tile(const struct grid *grid, struct cell end)
{
    const struct block *whole = &grid->whole;
    const struct cell corner = grid_corner(grid, end);
    const size_t width = whole->subject.length + 1, height = whole->query.length + 1;
    struct edge *bottom = grid->bottoms + corner.row / grid->tile_rows * width + corner.column;
    struct edge *right = grid->rights + corner.column / grid->tile_columns * height + corner.row;
    return (struct block){
        .query = {whole->query.residues + corner.row, end.row - corner.row},
        .subject = {whole->subject.residues + corner.column, end.column - corner.column},
        .top = corner.row > 0 ? bottom - width : whole->top + corner.column,
        .left = corner.column > 0 ? right - height : whole->left + corner.row,
        .bottom = bottom,
        .right = right,
    };
}

static bool lay_out(struct grid *grid, const struct block *block, size_t tile_side,
                    struct error *error)
{
    const size_t rows = block->query.length, columns = block->subject.length;
    const bool has_cells =
        ROUND_UP(rows, LANES_MAX) * columns <= KEPT_TILES_MAX * tile_side * tile_side;
    *grid = (struct grid){
        *block, has_cells, .tile_rows = has_cells ? rows : cut_side(rows, tile_side),
        .tile_columns = has_cells ? columns : cut_side(columns, tile_side), .best = INT32_MIN};
    const size_t bottoms = DIVIDE_UP(rows, grid->tile_rows) * (columns + 1);
    const size_t rights = DIVIDE_UP(columns, grid->tile_columns) * (rows + 1);
    if (!(grid->bottoms = allocate_unset(bottoms + rights, sizeof *grid->bottoms, error)))
        return false;
    grid->rights = grid->bottoms + bottoms;
    grid->whole.bottom = grid->bottoms + bottoms - (columns + 1);
    grid->whole.right = grid->rights + rights - (rows + 1);
    return true;
}

bool grid_fill(struct grid *grid, struct filler *filler, const struct block *block,
               size_t tile_side, struct error *error)
{
    if (!lay_out(grid, block, tile_side, error))
        return false;
    const size_t rows = block->query.length, columns = block->subject.length;
    for (size_t row = 0; row < rows; row += grid->tile_rows)
        for (size_t column = 0; column < columns; column += grid->tile_columns) {
            const struct cell end = {MIN(row + grid->tile_rows, rows),
                                     MIN(column + grid->tile_columns, columns)};
            const struct block tile = grid_tile(grid, end);
            int32_t best;
            if (!block_fill(filler, &tile, grid->has_cells, &best, error))
                return false;
            if (best > grid->best) {
                grid->best = best;
                grid->best_tile_end = end;
            }
        }
    return true;
}

void grid_free(struct grid *grid)
{
    free(grid->bottoms);
}

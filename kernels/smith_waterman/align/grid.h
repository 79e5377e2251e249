/* A block cut into tiles, of which only the edges are kept. Any tile can be computed again from
 * those. A side has a bounded number of tiles, so memory is linear in the lengths. */
#pragma once

#include "kernels/smith_waterman/align/block.h"

struct grid {
    struct block whole;
    /* A small block is one tile, whose cells are in the filler until it fills another. */
    bool has_cells;
    size_t tile_rows, tile_columns;
    struct edge *bottoms, *rights; /* a line across the block for each row or column of tiles */
    int32_t best;                  /* the highest G */
    struct cell best_tile_end;     /* the last cell of the first tile that has it */
};

/* Computes a block, and points `whole.bottom` and `whole.right` to its results. `tile_side` is
 * a multiple of LANES_MAX, which a large block's tiles exceed. The caller frees the grid, also
 * after a failure. */
bool grid_fill(struct grid *grid, struct filler *filler, const struct block *block,
               size_t tile_side, struct error *error);

/* The cell above and to the left of the tile that holds `cell`. */
struct cell grid_corner(const struct grid *grid, struct cell cell);

/* The part of a tile from its corner to the cell `end`. */
struct block grid_tile(const struct grid *grid, struct cell end);

void grid_free(struct grid *grid);

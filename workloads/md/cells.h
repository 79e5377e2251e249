/* Finds the particles near a place by sorting them into cells. Cells form rows along x, so those
 * within reach in one row are one run of the sorted particles, or two where the box wraps. */
#pragma once

#include "workloads/md/system.h"

enum {
    GRID_PLACE_BITS = 20, /* of a place, which settle its cell */
    GRID_ROWS_MAX = 3,
    RUNS_MAX = 2 * (2 * GRID_ROWS_MAX + 1) * (2 * GRID_ROWS_MAX + 1),
};

struct grid {
    /* An edge has `divisions`, of which every `cells`-th shares a cell. They are equal unless the
     * box is mostly empty: then it is folded, so that cells are neither many nor large. */
    uint32_t divisions[3], cells[3];
    uint32_t rows; /* on each side of a place's own, that cover the reach */
    double reach;  /* with a margin for the bits that are ignored */
};

/* Cells are as short as makes them hold a particle or two of a liquid. */
struct grid grid_plan(const struct system *system, double reach, uint32_t rows);
uint32_t grid_cell_count(const struct grid *grid);
uint32_t grid_cell_at(const struct grid *grid, const triple place);

struct cells {
    struct grid grid;
    uint32_t count;
    uint32_t spans[3]; /* cells on each side that cover the reach */
    uint32_t *homes;   /* each particle's cell */
    uint32_t *order;   /* the particles, by cell and then as they were */
    uint32_t *starts;  /* each cell's first position in that order, and then the count */
};

/* They must be freed even after a failure. */
bool cells_create(struct cells *cells, const struct system *system, double reach, uint32_t rows,
                  struct error *error);
void cells_free(struct cells *cells);

/* Makes `order` and `starts`, from `homes` as the caller has filled it or from places. */
void cells_sort(struct cells *cells);
void cells_sort_places(struct cells *cells, triple *places);

/* Positions in `order`. */
struct span {
    uint32_t first, end;
};

/* Writes the runs that hold all within reach of some cells of one row, and returns their count.
 * None is empty, and no two overlap. */
size_t cells_around(const struct cells *cells, uint32_t first_cell, uint32_t last_cell,
                    struct span runs[RUNS_MAX]);

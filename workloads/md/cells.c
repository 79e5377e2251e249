#include "workloads/md/cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    DIVISIONS_MAX = (1 << (32 - GRID_PLACE_BITS)) - 1, /* times a place, it fits a word */
    CELLS_PER_PARTICLE_MAX = 4,
    CELLS_ALWAYS_ALLOWED = 512,
};

static const double CELL_VOLUME = 1.5;

static int most_divided(const uint32_t cells[3], const triple widths)
{
    int most = 0;
    for (int axis = 1; axis < 3; axis++)
        if ((cells[axis] - 1) * widths[axis] > (cells[most] - 1) * widths[most])
            most = axis;
    return most;
}

struct grid grid_plan(const struct system *system, double reach, uint32_t rows)
{
    const double longest = fmax(system->box[0], fmax(system->box[1], system->box[2]));
    struct grid grid = {.rows = rows, .reach = reach + ldexp(longest, 2 - GRID_PLACE_BITS)};
    const double width = grid.reach / rows;
    const triple widths = {fmin(CELL_VOLUME / (width * width), grid.reach), width, width};
    uint32_t folds[3] = {1, 1, 1};
    for (int axis = 0; axis < 3; axis++)
        grid.cells[axis] = (uint32_t)fmax(fmin(system->box[axis] / widths[axis], DIVISIONS_MAX), 1);

    const uint64_t most = MAX(CELLS_PER_PARTICLE_MAX * system->count, CELLS_ALWAYS_ALLOWED);
    while ((uint64_t)grid.cells[0] * grid.cells[1] * grid.cells[2] > most) {
        const int axis = most_divided(grid.cells, widths);
        grid.cells[axis] /= 2;
        folds[axis] *= 2;
    }
    for (int axis = 0; axis < 3; axis++)
        grid.divisions[axis] = grid.cells[axis] * folds[axis];
    return grid;
}

uint32_t grid_cell_count(const struct grid *grid)
{
    return grid->cells[0] * grid->cells[1] * grid->cells[2];
}

uint32_t grid_cell_at(const struct grid *grid, const triple place)
{
    uint32_t cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const uint32_t coarse = fixed_place(place[axis]) >> (32 - GRID_PLACE_BITS);
        const uint32_t division = coarse * grid->divisions[axis] >> GRID_PLACE_BITS;
        const uint32_t cells = grid->cells[axis];
        cell = cell * cells + (cells == grid->divisions[axis] ? division : division % cells);
    }
    return cell;
}

bool cells_create(struct cells *cells, const struct system *system, double reach, uint32_t rows,
                  struct error *error)
{
    const struct grid grid = grid_plan(system, reach, rows);
    const double along = ceil(grid.reach / system->box[0] * grid.divisions[0]);
    *cells = (struct cells){grid, system->count, .spans = {(uint32_t)along, rows, rows}};
    return (cells->homes = allocate(system->count, sizeof(uint32_t), error)) &&
           (cells->order = allocate(system->count, sizeof(uint32_t), error)) &&
           (cells->starts = allocate(grid_cell_count(&grid) + 1, sizeof(uint32_t), error));
}

void cells_free(struct cells *cells)
{
    free(cells->homes);
    free(cells->order);
    free(cells->starts);
    *cells = (struct cells){0};
}

void cells_sort(struct cells *cells)
{
    const size_t cell_count = grid_cell_count(&cells->grid);
    uint32_t *starts = memset(cells->starts, 0, (cell_count + 1) * sizeof *starts);
    for (uint32_t i = 0; i < cells->count; i++)
        starts[cells->homes[i]]++;
    for (size_t cell = 0; cell < cell_count; cell++)
        starts[cell + 1] += starts[cell];
    for (uint32_t i = cells->count; i-- > 0;)
        cells->order[--starts[cells->homes[i]]] = i;
}

void cells_sort_places(struct cells *cells, triple *places)
{
    for (uint32_t i = 0; i < cells->count; i++)
        cells->homes[i] = grid_cell_at(&cells->grid, places[i]);
    cells_sort(cells);
}

/* Cells along an axis, each once. The end may lie past the last, and then wraps. */
static struct span widen(const struct cells *cells, int axis, uint32_t first, uint32_t last)
{
    const uint32_t all = cells->grid.cells[axis], margin = cells->spans[axis];
    const uint32_t length = last - first + 1 + 2 * margin;
    if (length >= all)
        return (struct span){0, all};
    const uint32_t start = first >= margin ? first - margin : first + all - margin;
    return (struct span){start, start + length};
}

static uint32_t wrapped(uint32_t cell, uint32_t all)
{
    return cell < all ? cell : cell - all;
}

size_t cells_around(const struct cells *cells, uint32_t first_cell, uint32_t last_cell,
                    struct span runs[RUNS_MAX])
{
    const uint32_t *all = cells->grid.cells, row = first_cell / all[0];
    const struct span xs = widen(cells, 0, first_cell % all[0], last_cell % all[0]);
    const struct span ys = widen(cells, 1, row % all[1], row % all[1]);
    const struct span zs = widen(cells, 2, row / all[1], row / all[1]);
    size_t count = 0;
    for (uint32_t z = zs.first; z < zs.end; z++)
        for (uint32_t y = ys.first; y < ys.end; y++) {
            const uint32_t *starts =
                cells->starts + (size_t)(wrapped(z, all[2]) * all[1] + wrapped(y, all[1])) * all[0];
            if (xs.end > all[0] && starts[0] < starts[xs.end - all[0]])
                runs[count++] = (struct span){starts[0], starts[xs.end - all[0]]};
            if (starts[xs.first] < starts[MIN(xs.end, all[0])])
                runs[count++] = (struct span){starts[xs.first], starts[MIN(xs.end, all[0])]};
        }
    return count;
}

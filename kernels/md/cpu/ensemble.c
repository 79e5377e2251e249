#include "kernels/md/cpu/ensemble.h"

#include <stdlib.h>

#include "support/memory.h"

enum {
    WIDE_LANES = 8 /* so many fill a row that is as wide as the reach, without being flat */
};

bool ensemble_create(struct ensemble *ensemble, const struct simulation *simulation,
                     struct error *error)
{
    const uint32_t count = simulation->start.count;
    const size_t room = ROUND_UP((size_t)count, BLOCK_PARTICLES);
    struct scene *scene = &ensemble->scene;
    *ensemble =
        (struct ensemble){.scene.simulation = simulation, .block_count = room / BLOCK_PARTICLES};
    for (int axis = 0; axis < 3; axis++)
        if (!(scene->places[axis] = allocate_aligned(room, sizeof(double), error)) ||
            !(scene->forces[axis] = allocate_aligned(room, sizeof(double), error)) ||
            !(ensemble->velocities[axis] = allocate_aligned(room, sizeof(double), error)) ||
            !(ensemble->anchors[axis] = allocate_aligned(room, sizeof(double), error)))
            return false;
    if (!(scene->clusters = allocate_aligned(room, PACKED_BYTES_MAX, error)) ||
        !(scene->reactions = allocate_aligned(room, sizeof(triple), error)) ||
        !(ensemble->spare = allocate_aligned(room, sizeof(double), error)) ||
        !(ensemble->numbers = allocate(room, sizeof(uint32_t), error)) ||
        !(ensemble->spare_numbers = allocate(room, sizeof(uint32_t), error)) ||
        !(ensemble->blocks = allocate(ensemble->block_count, sizeof(struct block), error)))
        return false;
    for (uint32_t first = 0; first < count; first += BLOCK_PARTICLES)
        ensemble->blocks[first / BLOCK_PARTICLES] =
            (struct block){first, .end = MIN(first + BLOCK_PARTICLES, count)};
    return true;
}

void ensemble_free(struct ensemble *ensemble)
{
    for (int axis = 0; axis < 3; axis++) {
        free(ensemble->scene.places[axis]);
        free(ensemble->scene.forces[axis]);
        free(ensemble->velocities[axis]);
        free(ensemble->anchors[axis]);
    }
    for (size_t i = 0; ensemble->blocks && i < ensemble->block_count; i++)
        free(ensemble->blocks[i].entries);
    cells_free(&ensemble->scene.cells);
    free(ensemble->scene.clusters);
    free(ensemble->scene.reactions);
    free(ensemble->spare);
    free(ensemble->numbers);
    free(ensemble->spare_numbers);
    free(ensemble->blocks);
}

static struct block *first_block_of(const struct ensemble *ensemble, int thread)
{
    return ensemble->blocks + ensemble->block_count * (size_t)thread / (size_t)ensemble->threads;
}

static void assign_domains(struct ensemble *ensemble)
{
    const uint32_t lanes = ensemble->engine->lanes;
    for (int thread = 0; thread < ensemble->threads; thread++) {
        struct block *first = first_block_of(ensemble, thread),
                     *end = first_block_of(ensemble, thread + 1);
        for (struct block *block = first; block < end; block++)
            block->domain = (struct span){first->first / lanes, DIVIDE_UP(end[-1].end, lanes)};
    }
}

void ensemble_pull(struct ensemble *ensemble, bool measures)
{
#pragma omp parallel for schedule(static) num_threads(ensemble->threads)
    for (int thread = 0; thread < ensemble->threads; thread++)
        for (struct block *block = first_block_of(ensemble, thread),
                          *end = first_block_of(ensemble, thread + 1);
             block < end; block++)
            ensemble->engine->pull(&ensemble->scene, block, measures);
}

bool ensemble_configure(struct ensemble *ensemble, const struct engine *engine, int threads,
                        struct error *error)
{
    const struct simulation *simulation = ensemble->scene.simulation;
    struct cells *cells = &ensemble->scene.cells;
    const uint32_t rows = engine->lanes >= WIDE_LANES ? 1 : 2;
    ensemble->engine = engine;
    ensemble->threads = threads;
    assign_domains(ensemble);
    if (!has_cutoff(simulation) || cells->grid.rows == rows)
        return true;
    cells_free(cells);
    return cells_create(cells, &simulation->start, simulation->cutoff + CPU_SKIN, rows, error);
}

void ensemble_restart(struct ensemble *ensemble)
{
    const struct system *start = &ensemble->scene.simulation->start;
    FOR_EACH_BLOCK (ensemble) {
        for (uint32_t i = block->first; i < block->end; i++) {
            ensemble->numbers[i] = i;
            for (int axis = 0; axis < 3; axis++) {
                ensemble->scene.places[axis][i] = start->places[i][axis];
                ensemble->velocities[axis][i] = start->velocities[i][axis];
            }
        }
        ensemble->engine->pack(&ensemble->scene, block);
    }
}

static void put_in_order(struct ensemble *ensemble, double **values)
{
    const uint32_t *order = ensemble->scene.cells.order;
    double *old = *values, *sorted = ensemble->spare;
    FOR_EACH_BLOCK (ensemble)
        for (uint32_t i = block->first; i < block->end; i++)
            sorted[i] = old[order[i]];
    *values = sorted;
    ensemble->spare = old;
}

static void sort_particles(struct ensemble *ensemble)
{
    struct scene *scene = &ensemble->scene;
    struct cells *cells = &scene->cells;
    FOR_EACH_BLOCK (ensemble)
        for (uint32_t i = block->first; i < block->end; i++)
            cells->homes[i] =
                grid_cell_at(&cells->grid, (triple){scene->places[0][i], scene->places[1][i],
                                                    scene->places[2][i]});
    cells_sort(cells);
    for (int axis = 0; axis < 3; axis++) {
        put_in_order(ensemble, &scene->places[axis]);
        put_in_order(ensemble, &ensemble->velocities[axis]);
    }

    uint32_t *old = ensemble->numbers, *sorted = ensemble->spare_numbers;
    FOR_EACH_BLOCK (ensemble) {
        for (uint32_t i = block->first; i < block->end; i++) {
            sorted[i] = old[cells->order[i]];
            for (int axis = 0; axis < 3; axis++)
                ensemble->anchors[axis][i] = scene->places[axis][i];
        }
        ensemble->engine->pack(scene, block);
    }
    ensemble->numbers = sorted;
    ensemble->spare_numbers = old;
}

bool ensemble_rebuild(struct ensemble *ensemble, struct error *error)
{
    sort_particles(ensemble);
    bool ok = true;
    FOR_EACH_BLOCK (ensemble, reduction(&& : ok)) {
        struct error ignored;
        ok = ok && ensemble->engine->list(&ensemble->scene, block, &ignored);
    }
    return ok || fail(error, "out of memory for the lists of neighbours");
}

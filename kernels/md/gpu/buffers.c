/* The host's side of layout.h and places.h. */
#include <stdlib.h>
#include <string.h>

#include "kernels/md/gpu/state.h"
#include "support/memory.h"
#include "workloads/md/boltzmann.h"

enum {
    SLOTS_BYTES = 16 << 20, /* of rows and frames that wait for the host, unless one is larger */
    SPARE_PACKS = 3,
};

/* Lists start with so many times the room of the mean, and grow if they must. */
static const double LIST_ROOM = 1.3;

static void set_real(const struct simulation *simulation, void *reals, size_t index, double value)
{
    if (simulation->is_double)
        ((double *)reals)[index] = value;
    else
        ((float *)reals)[index] = (float)value;
}

static double real_at(const struct simulation *simulation, const void *reals, size_t index)
{
    return simulation->is_double ? ((const double *)reals)[index] : ((const float *)reals)[index];
}

static void pack_sites(const struct simulation *simulation, void *sites)
{
    for (size_t i = 0; i < simulation->start.count; i++) {
        const double *place = simulation->start.places[i];
        for (size_t part = 0; part < 4; part++)
            if (simulation->is_double)
                ((double *)sites)[4 * i + part] = part < 3 ? place[part] : (double)i;
            else
                ((uint32_t *)sites)[4 * i + part] =
                    part < 3 ? fixed_place(place[part]) : (uint32_t)i;
    }
}

bool upload_start(struct simulator *simulator, struct error *error)
{
    const struct simulation *simulation = simulator->simulation;
    struct compute *compute = simulator->compute;
    struct compute_buffer *buffers = simulator->buffers;
    const size_t bytes = simulation->start.count * quad_bytes(simulation);
    void *quads = allocate(bytes, 1, error);
    if (!quads)
        return false;
    for (size_t i = 0; i < simulation->start.count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            set_real(simulation, quads, 4 * i + axis, simulation->start.velocities[i][axis]);
    bool ok = compute_upload(compute, &buffers[BUFFER_FIRST_VELOCITIES], quads, bytes, error);
    pack_sites(simulation, quads);
    ok = ok && compute_upload(compute, &buffers[BUFFER_FIRST_SITES], quads, bytes, error);
    free(quads);
    return ok && compute_reserve(compute, &buffers[BUFFER_SITES], 3 * bytes, error) &&
           compute_reserve(compute, &buffers[BUFFER_VELOCITIES], 2 * bytes, error) &&
           compute_reserve(compute, &buffers[BUFFER_STATES], 2 * sizeof(struct progress), error);
}

static size_t invocation_count(const struct simulator *simulator)
{
    return (size_t)simulator->groups * simulator->arrangement.work_group;
}

bool reserve_lists(struct simulator *simulator, uint32_t capacity, struct error *error)
{
    const size_t packs = capacity * invocation_count(simulator);
    simulator->capacity = capacity;
    if (packs > UINT32_MAX)
        return fail_unsupported(error, "the lists need %zu entries; the limit is %zu", 4 * packs,
                                4 * (size_t)UINT32_MAX);
    return compute_reserve(simulator->compute, &simulator->buffers[BUFFER_LISTS],
                           packs * 4 * sizeof(uint32_t), error);
}

static bool write_constants(struct simulator *simulator, const struct grid *grid,
                            struct error *error)
{
    const struct simulation *simulation = simulator->simulation;
    const double *box = simulation->start.box, unit = simulation->is_double ? 1 : 0x1p-32;
    const double longest = longest_move(simulation);
    const double values[QUAD_RESCALING][4] = {
        [QUAD_BOX] = {box[0] * unit, box[1] * unit, box[2] * unit,
                      simulation->cutoff * simulation->cutoff},
        [QUAD_MOTION] = {simulation->timestep, longest * longest, GPU_SKIN * GPU_SKIN / 4,
                         grid->reach},
        [QUAD_CELL] = {box[0] / grid->divisions[0], box[1] / grid->divisions[1],
                       box[2] / grid->divisions[2],
                       degrees_of_freedom(simulation->start.count) * simulation->temperature},
    };
    double packed[4 * QUAD_RESCALING];
    for (size_t i = 0; i < COUNT_OF(packed); i++)
        set_real(simulation, packed, i, values[i / 4][i % 4]);
    return compute_write(simulator->compute, view_of(simulator, BUFFER_QUADS, 0), packed,
                         QUAD_RESCALING * quad_bytes(simulation), error);
}

static size_t triple_bytes(const struct simulation *simulation)
{
    return 3 * real_bytes(simulation);
}

static struct md_parameters parameters_for(const struct simulator *simulator,
                                           const struct grid *grid)
{
    const struct simulation *simulation = simulator->simulation;
    const size_t slot_bytes =
        simulator->groups * quad_bytes(simulation) +
        (simulation->keeps_frames ? 2 * triple_bytes(simulation) * simulation->start.count : 0);
    return (struct md_parameters){
        .count = simulation->start.count,
        .steps = simulation->steps,
        .early_step = simulation->early_step,
        .row_every = simulation->row_every,
        .thermostat_every = simulation->thermostat_every,
        .seed = simulation->seed,
        .slots = (uint32_t)MIN(DIVIDE_UP(SLOTS_BYTES, slot_bytes), row_count(simulation)),
        .keeps_frames = simulation->keeps_frames,
        .divisions_x = grid->divisions[0],
        .divisions_y = grid->divisions[1],
        .divisions_z = grid->divisions[2],
        .cells_x = grid->cells[0],
        .cells_y = grid->cells[1],
        .cells_z = grid->cells[2],
        .rows = grid->rows,
    };
}

bool lay_out_buffers(struct simulator *simulator, struct error *error)
{
    const struct simulation *simulation = simulator->simulation;
    const struct arrangement arrangement = simulator->arrangement;
    struct grid grid = {.divisions = {1, 1, 1}, .cells = {1, 1, 1}};
    size_t indices = 0;
    uint32_t capacity = 0;
    if (has_cutoff(simulation)) {
        grid = grid_plan(&simulation->start, simulation->cutoff + GPU_SKIN, arrangement.rows);
        indices = 2 * ((size_t)grid_cell_count(&grid) + 1 + simulation->start.count) +
                  invocation_count(simulator) + simulator->groups;
        const double neighbours = mean_neighbours(&simulation->start, grid.reach);
        capacity = (uint32_t)(LIST_ROOM * neighbours / 4 / arrangement.lanes) + SPARE_PACKS;
    }
    simulator->parameters = parameters_for(simulator, &grid);

    const uint32_t slots = simulator->parameters.slots;
    const size_t quads = QUAD_SUMS + (size_t)(1 + slots) * simulator->groups;
    const size_t frame_bytes =
        frame_start(simulation, simulation->keeps_frames ? slots : 1) * triple_bytes(simulation);
    struct compute *compute = simulator->compute;
    struct compute_buffer *buffers = simulator->buffers;
    return compute_reserve(compute, &buffers[BUFFER_INDICES], indices * sizeof(uint32_t), error) &&
           compute_reserve(compute, &buffers[BUFFER_QUADS], quads * quad_bytes(simulation),
                           error) &&
           compute_reserve(compute, &buffers[BUFFER_PLACES], frame_bytes, error) &&
           compute_reserve(compute, &buffers[BUFFER_VECTORS], frame_bytes, error) &&
           reserve_lists(simulator, capacity, error) && write_constants(simulator, &grid, error);
}

/* Each pair was seen from both ends. */
static struct sums sum_groups(const struct simulator *simulator, const void *quads, size_t slot)
{
    triple totals = {0};
    for (size_t group = slot * simulator->groups; group < (slot + 1) * simulator->groups; group++)
        for (size_t part = 0; part < 3; part++)
            totals[part] += real_at(simulator->simulation, quads, 4 * group + part);
    return (struct sums){2 * totals[1] - totals[0], 24 * totals[1], totals[2] / 2};
}

static bool download_frames(struct simulator *simulator, enum md_buffer buffer, char *triples,
                            struct span frames, struct error *error)
{
    const struct simulation *simulation = simulator->simulation;
    const size_t size = triple_bytes(simulation), sample_bytes = SAMPLE_MAX * size;
    const size_t bytes = frame_start(simulation, frames.end - frames.first) * size;
    const char *read =
        compute_read(simulator->compute, view_of(simulator, buffer, 0), bytes, error);
    if (!read)
        return false;
    memcpy(triples, read, sample_bytes);
    memcpy(triples + frame_start(simulation, frames.first) * size, read + sample_bytes,
           bytes - sample_bytes);
    return true;
}

bool download_rows(struct simulator *simulator, const struct outcome *outcome, uint32_t first,
                   uint32_t end, struct error *error)
{
    const struct simulation *simulation = simulator->simulation;
    const size_t row_bytes = simulator->groups * quad_bytes(simulation);
    const struct view from =
        view_of(simulator, BUFFER_QUADS, QUAD_SUMS * quad_bytes(simulation) + row_bytes);
    const void *quads = compute_read(simulator->compute, from, (end - first) * row_bytes, error);
    if (!quads)
        return false;
    for (uint32_t row = first; row < end; row++)
        outcome->rows[row] = sum_groups(simulator, quads, row - first);
    if (!simulation->keeps_frames && end < row_count(simulation))
        return true;
    const struct span frames =
        simulation->keeps_frames ? (struct span){first, end} : (struct span){0, 1};
    return download_frames(simulator, BUFFER_PLACES, outcome->places, frames, error) &&
           download_frames(simulator, BUFFER_VECTORS, outcome->vectors, frames, error);
}

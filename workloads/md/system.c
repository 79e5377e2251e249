#include "workloads/md/system.h"

#include <stdlib.h>

#include "support/memory.h"
#include "support/memory_limit.h"

enum {
    SITES_PER_CELL = 4,
    BYTES_PER_PARTICLE = 400, /* the start, a solver's copies and shortest lists, and an answer */
    NEWTON_ROUNDS = 20,
};

static const double DENSITY = 0.8442;

void system_free(struct system *system)
{
    free(system->places);
    free(system->velocities);
    free(system->ids);
    *system = (struct system){0};
}

bool system_check_count(int64_t count, struct error *error)
{
    if (count < PARTICLES_MIN || count > PARTICLES_MAX)
        return fail_input(error, "%lld particles: there must be from %d to %d", (long long)count,
                          PARTICLES_MIN, PARTICLES_MAX);
    const double bytes = (double)count * BYTES_PER_PARTICLE;
    return bytes <= (double)memory_limit().bytes ||
           fail_input(error, "%lld particles need about %.1f GB, which is more than the memory",
                      (long long)count, bytes / 1e9);
}

long long system_id(const struct system *system, uint32_t particle)
{
    return system->ids ? system->ids[particle] : particle + 1;
}

/* cbrt() may round differently from one C library to the next. */
static double cube_root(double value)
{
    double root = 2;
    for (int round = 0; round < NEWTON_ROUNDS; round++)
        root = (2 * root + value / (root * root)) / 3;
    return root;
}

struct lattice {
    uint64_t cells[3], cell_count; /* the first edge is the longest, and the last the shortest */
    double spacing;
};

static struct lattice lattice_for(uint32_t count)
{
    struct lattice lattice = {{1, 1, 1}, .cell_count = 1};
    for (int axis = 0; SITES_PER_CELL * lattice.cell_count < count; axis = (axis + 1) % 3) {
        lattice.cells[axis]++;
        lattice.cell_count = lattice.cells[0] * lattice.cells[1] * lattice.cells[2];
    }
    lattice.spacing = cube_root(count / (double)lattice.cell_count / DENSITY);
    return lattice;
}

double crystal_shortest_edge(uint32_t count)
{
    const struct lattice lattice = lattice_for(count);
    return lattice.spacing * (double)lattice.cells[2];
}

bool system_make_crystal(struct system *system, uint32_t count, struct error *error)
{
    static const triple basis[SITES_PER_CELL] = {
        {0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}};
    *system = (struct system){count, .places = allocate(count, sizeof(triple), error)};
    if (!system->places)
        return false;

    const struct lattice lattice = lattice_for(count);
    const uint64_t *cells = lattice.cells;
    for (int axis = 0; axis < 3; axis++)
        system->box[axis] = lattice.spacing * (double)cells[axis];
    for (uint64_t particle = 0; particle < count; particle++) {
        const uint64_t site = particle * SITES_PER_CELL * lattice.cell_count / count;
        uint64_t cell = site / SITES_PER_CELL;
        for (int axis = 0; axis < 3; cell /= cells[axis++])
            system->places[particle][axis] =
                ((double)(cell % cells[axis]) + basis[site % SITES_PER_CELL][axis]) /
                (double)cells[axis];
    }
    return true;
}

#include "workloads/md/reference.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "workloads/md/boltzmann.h"
#include "workloads/md/cells.h"

enum {
    AUDIT_PERIOD = 256 /* particles, between two looks at the clock */
};

double relative_tolerance(const struct simulation *simulation)
{
    return simulation->is_double ? 1e-12 : 1e-5;
}

/* How exactly a solver knows a distance. */
static double resolution(const struct simulation *simulation)
{
    const double *box = simulation->start.box;
    return (box[0] + box[1] + box[2]) * (simulation->is_double ? 0x1p-50 : 0x1p-31);
}

struct pairing {
    const struct simulation *simulation;
    double rounding; /* the resolution */
    double margin;   /* a pair this near an edge may lie on either side of it */
};

static struct pairing pairing_of(const struct simulation *simulation, double growth)
{
    const double rounding = resolution(simulation);
    const double of_cutoff = has_cutoff(simulation) ? simulation->cutoff / 10 : 0;
    return (struct pairing){simulation, rounding,
                            growth * (rounding + of_cutoff * relative_tolerance(simulation))};
}

static void add_pair(struct interaction *sum, const struct pairing *pairing, const triple place,
                     const triple other)
{
    const struct simulation *simulation = pairing->simulation;
    const double *box = simulation->start.box, limit = simulation->cutoff + pairing->margin;
    triple apart;
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        apart[axis] = NEAREST_IMAGE(place[axis] - other[axis]) * box[axis];
        squared += apart[axis] * apart[axis];
    }
    if (squared > limit * limit)
        return;

    const double distance = sqrt(squared), inverse = 1 / distance;
    const double sixth = 1 / (squared * squared * squared), twelfth = sixth * sixth;
    const double virial = 48 * twelfth - 24 * sixth;
    bool is_doubtful = distance > simulation->cutoff - pairing->margin;
    for (int axis = 0; axis < 3; axis++)
        is_doubtful |= fabs(apart[axis]) > box[axis] / 2 - pairing->margin;
    const double terms = (48 * twelfth + 24 * sixth) * inverse;
    const double doubt = is_doubtful ? 2 * terms : 0, stiffness = 13 * terms * inverse;
    const double tolerance =
        relative_tolerance(simulation) * terms + pairing->rounding * stiffness + doubt;
    sum->doubt += doubt;
    sum->stiffness += stiffness;
    sum->force_tolerance += tolerance;
    sum->energy_tolerance += tolerance * distance / 2;
    if (distance >= simulation->cutoff)
        return;

    for (int axis = 0; axis < 3; axis++)
        sum->force[axis] += virial * inverse * inverse * apart[axis];
    sum->potential += 2 * (twelfth - sixth);
    sum->virial += virial / 2;
}

struct interaction reference_interaction(const struct simulation *simulation, triple *places,
                                         uint32_t particle)
{
    const struct pairing pairing = pairing_of(simulation, 1);
    struct interaction sum = {0};
    for (uint32_t other = 0; other < simulation->start.count; other++)
        if (other != particle)
            add_pair(&sum, &pairing, places[particle], places[other]);
    return sum;
}

struct replay {
    const struct simulation *simulation;
    const struct audit *audit;
    triple *places, *velocities, *forces;
    struct cells cells;
    double growth; /* of an error in the places so far, at most */
    double doubt;  /* the largest so far */
};

static struct interaction interaction_nearby(const struct replay *replay,
                                             const struct pairing *pairing, uint32_t particle)
{
    const struct cells *cells = &replay->cells;
    struct span runs[RUNS_MAX];
    const size_t count = cells_around(cells, cells->homes[particle], cells->homes[particle], runs);
    struct interaction sum = {0};
    for (const struct span *run = runs; run < runs + count; run++)
        for (uint32_t at = run->first; at < run->end; at++)
            if (cells->order[at] != particle)
                add_pair(&sum, pairing, replay->places[particle], replay->places[cells->order[at]]);
    return sum;
}

/* Returns the energies of all particles. */
static struct interaction find_forces(struct replay *replay)
{
    const struct simulation *simulation = replay->simulation;
    const struct pairing pairing = pairing_of(simulation, replay->growth);
    struct interaction all = {0};
    cells_sort_places(&replay->cells, replay->places);
    for (uint32_t i = 0; i < simulation->start.count; i++) {
        if (i % AUDIT_PERIOD == 0 && audit_is_over(replay->audit))
            break;
        const struct interaction one = interaction_nearby(replay, &pairing, i);
        memcpy(replay->forces[i], one.force, sizeof one.force);
        all.potential += one.potential;
        all.virial += one.virial;
        all.energy_tolerance += one.energy_tolerance;
        all.stiffness = fmax(all.stiffness, one.stiffness);
        replay->doubt = fmax(replay->doubt, one.doubt);
    }
    const double phase = sqrt(all.stiffness) * simulation->timestep;
    replay->growth *= 1 + phase + phase * phase;
    return all;
}

static void kick(struct replay *replay)
{
    for (uint32_t i = 0; i < replay->simulation->start.count; i++)
        for (int axis = 0; axis < 3; axis++)
            replay->velocities[i][axis] +=
                replay->simulation->timestep / 2 * replay->forces[i][axis];
}

static void take_step(struct replay *replay, uint32_t step)
{
    const struct simulation *simulation = replay->simulation;
    const struct system *start = &simulation->start;
    kick(replay);
    for (uint32_t i = 0; i < start->count; i++)
        for (int axis = 0; axis < 3; axis++)
            replay->places[i][axis] +=
                simulation->timestep * replay->velocities[i][axis] / start->box[axis];
    if (step == simulation->early_step)
        return;
    find_forces(replay);
    kick(replay);
    if (redraws_at(simulation, step))
        boltzmann_draw(replay->velocities, start->count, simulation->seed, step,
                       simulation->temperature);
}

static void replay_early(struct replay *replay, struct early_run *run)
{
    const struct simulation *simulation = replay->simulation;
    const struct system *start = &simulation->start;
    memcpy(replay->places, start->places, start->count * sizeof(triple));
    memcpy(replay->velocities, start->velocities, start->count * sizeof(triple));
    struct moments moments = {0};
    for (uint32_t i = 0; i < start->count; i++)
        moments_add(&moments, start->velocities[i]);
    const struct interaction all = find_forces(replay);
    run->first_row = (struct sums){all.potential, all.virial, moments.squares / 2};
    run->energy_tolerance = all.energy_tolerance;

    for (uint32_t step = 1; step <= simulation->early_step; step++)
        take_step(replay, step);
    const double per_step = resolution(simulation) + relative_tolerance(simulation) / 20 +
                            replay->doubt * simulation->timestep * simulation->timestep;
    run->place_tolerance = replay->growth * per_step * (simulation->early_step + 1);
    const uint32_t stride = sample_stride(simulation);
    for (uint32_t i = 0; i < start->count; i += stride)
        memcpy(run->places[i / stride], replay->places[i], sizeof(triple));
}

bool reference_run(const struct simulation *simulation, const struct audit *audit,
                   struct early_run *run, struct error *error)
{
    const struct system *start = &simulation->start;
    const double diagonal = hypot(start->box[0], hypot(start->box[1], start->box[2]));
    const double reach = fmin(simulation->cutoff * 1.001, diagonal);
    struct replay replay = {simulation, audit, .growth = 1};
    const bool ok = (replay.places = allocate(start->count, sizeof(triple), error)) &&
                    (replay.velocities = allocate(start->count, sizeof(triple), error)) &&
                    (replay.forces = allocate(start->count, sizeof(triple), error)) &&
                    cells_create(&replay.cells, start, reach, 2, error);
    if (ok)
        replay_early(&replay, run);
    free(replay.places);
    free(replay.velocities);
    free(replay.forces);
    cells_free(&replay.cells);
    return ok;
}

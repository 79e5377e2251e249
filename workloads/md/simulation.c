#include "workloads/md/simulation.h"

#include "support/memory_limit.h"
#include "workloads/md/cells.h"
#include "workloads/md/outcome.h"

enum {
    EARLY_STEPS_MIN = 2,
    EARLY_STEPS_MAX = 10,
    EARLY_PAIRS = 40000000, /* about a second of the reference */
};

/* Closer than this, a pair's energy is above 10^12. */
static const double OVERLAP = 0.1;
static const double EDGE_MIN = 1, SINGLE_EDGE_MAX = 1e4, DOUBLE_EDGE_MAX = 1e6;
static const double SPEED_MAX = 1e9;

static double shortest_edge(const struct system *system)
{
    return fmin(system->box[0], fmin(system->box[1], system->box[2]));
}

static bool check_box(const struct simulation *simulation, struct error *error)
{
    const double *box = simulation->start.box, shortest = shortest_edge(&simulation->start);
    const double longest = fmax(box[0], fmax(box[1], box[2]));
    if (has_cutoff(simulation) && simulation->cutoff > shortest / 2 * (1 + 1e-12))
        return fail_input(error,
                          "the cut-off of %g is over half the box, whose shortest edge is %g; "
                          "lower --cutoff, or make it none",
                          simulation->cutoff, shortest);
    if (shortest < EDGE_MIN || longest > DOUBLE_EDGE_MAX)
        return fail_input(error, "the box is %g by %g by %g; an edge must be from %g to %g", box[0],
                          box[1], box[2], EDGE_MIN, DOUBLE_EDGE_MAX);
    return simulation->is_double || longest <= SINGLE_EDGE_MAX ||
           fail_input(error, "the box's edge of %g is over single precision's %g; use --float 64",
                      longest, SINGLE_EDGE_MAX);
}

static bool check_speeds(const struct system *system, struct error *error)
{
    for (uint32_t i = 0; i < system->count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(system->velocities[i][axis]) > SPEED_MAX)
                return fail_input(error, "step 0: particle %lld is faster than %g",
                                  system_id(system, i), SPEED_MAX);
    return true;
}

static bool check_pair(const struct system *system, uint32_t one, uint32_t other,
                       struct error *error)
{
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double apart = system->places[one][axis] - system->places[other][axis];
        const double length = NEAREST_IMAGE(apart) * system->box[axis];
        squared += length * length;
    }
    return one == other || squared >= OVERLAP * OVERLAP ||
           fail_input(error, "step 0: particles %lld and %lld overlap: they are %.3g apart",
                      system_id(system, one), system_id(system, other), sqrt(squared));
}

static bool check_overlaps(const struct system *system, struct error *error)
{
    struct cells cells;
    bool ok = cells_create(&cells, system, 1, 1, error);
    if (ok)
        cells_sort_places(&cells, system->places);
    for (uint32_t i = 0; ok && i < system->count; i++) {
        struct span runs[RUNS_MAX];
        const size_t count = cells_around(&cells, cells.homes[i], cells.homes[i], runs);
        for (const struct span *run = runs; run < runs + count; run++)
            for (uint32_t at = run->first; ok && at < run->end; at++)
                ok = check_pair(system, i, cells.order[at], error);
    }
    cells_free(&cells);
    return ok;
}

static bool check_answer_size(const struct simulation *simulation, struct error *error)
{
    const double bytes = (double)outcome_bytes(simulation);
    return bytes <= (double)memory_limit().bytes / 2 ||
           fail_input(error, "%u %s take %.1f GB, which is over half the memory; raise --thermo",
                      row_count(simulation), simulation->keeps_frames ? "frames" : "rows",
                      bytes / 1e9);
}

bool simulation_prepare(struct simulation *simulation, struct error *error)
{
    const struct system *start = &simulation->start;
    const double pairs = start->count * (mean_neighbours(start, simulation->cutoff) + 1);
    const double early = fmax(fmin(EARLY_PAIRS / pairs, EARLY_STEPS_MAX), EARLY_STEPS_MIN);
    simulation->early_step = MIN((uint32_t)early, simulation->steps);
    const bool is_from_file = start->frames > 0;
    return check_box(simulation, error) && check_answer_size(simulation, error) &&
           (!is_from_file || (check_speeds(start, error) && check_overlaps(start, error)));
}

double mean_neighbours(const struct system *system, double distance)
{
    const double volume = system->box[0] * system->box[1] * system->box[2];
    return (system->count - 1) * fmin(4 * M_PI / 3 * pow(distance, 3) / volume, 1);
}

double longest_move(const struct simulation *simulation)
{
    return fmin(shortest_edge(&simulation->start) / 4, 1);
}

bool fail_blown_up(const struct simulation *simulation, uint32_t step, uint32_t particle,
                   struct error *error)
{
    return fail(error,
                "the run blew up at step %u: particle %lld would move further than %g in one step; "
                "particles overlap, or --timestep is too long",
                step, system_id(&simulation->start, particle), longest_move(simulation));
}

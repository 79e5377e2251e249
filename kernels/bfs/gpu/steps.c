/* Records start.kernel, step.kernel and narrow.kernel, and chooses what steers them. */
#include <inttypes.h>
#include <math.h>

#include "kernels/bfs/gpu/layout.h"
#include "kernels/bfs/gpu/schedule.h"
#include "kernels/bfs/solvers.h"

enum {
    WORK_GROUP_DEFAULT = 256,
    NARROWED_VERTICES_MIN = 1 << 17, /* fewer are read back sooner than it is submitted */
    WORK_GROUP_MAX = 1024,           /* whose ranges of PIECE_ARCS still fit their counter */
    INVOCATIONS_MAX = 1 << 28,       /* whose tiles can be counted in 32 bits */
    OPENING_STEPS = 2 * STEP_CYCLE,
    SEQUEL_STEPS = 2 * STEP_CYCLE,

    LANES_PER_RESIDENT_LANE = 2, /* a step needs few registers */
    PUSH_COST = 16,              /* for `arcs_worth_pulling` */
    KEEP_PULLING_ONE_IN = 64,    /* of the vertices are in the frontier */
    LEVELS_MAX = 128,

    /* Of all loops in an invocation together, at the most. */
    TURNS_PER_ARC = 18,
    TURNS_PER_CHUNK = 80,
    TURNS_PER_LEVEL_AHEAD = 13 * AHEAD_ARCS + 4,
};

static uint64_t local_bytes(uint32_t work_group)
{
    return (TILE_VERTICES * work_group + work_group / 2 + 16) * sizeof(uint32_t);
}

static bool check_work_group(uint32_t size, const struct device_info *device, struct error *error)
{
    if (size % 4 != 0 || size > WORK_GROUP_MAX)
        return fail_unsupported(error, "work-group size %u is not a multiple of 4 up to %d", size,
                                WORK_GROUP_MAX);
    return local_bytes(size) <= device->local_memory_bytes ||
           fail_unsupported(error,
                            "work-group size %u needs %" PRIu64
                            " bytes of local memory; the device's limit is %" PRIu64,
                            size, local_bytes(size), device->local_memory_bytes);
}

/* How many work-groups must share so many vertices or pieces for each to stay within the turns. */
static uint32_t groups_within(uint32_t turns, uint32_t items, uint32_t degree, uint32_t work_group)
{
    const uint32_t chunks = turns / (TURNS_PER_ARC * degree + TURNS_PER_CHUNK);
    return DIVIDE_UP(items, chunks * work_group);
}

/* Where loops are limited, the vertices get half of the turns, and either the pieces or the levels
 * that are run ahead to the other half. This lowers the latter, and gives the fewest work-groups.
 */
static bool fit_loops(struct step_parameters *parameters, const struct device_graph *loaded,
                      uint32_t size, uint32_t *fewest, struct error *error)
{
    const uint32_t limit = loaded->compute->device.max_loop_turns, turns = limit / 2;
    const uint32_t least = TURNS_PER_ARC * PIECE_ARCS + TURNS_PER_CHUNK;
    *fewest = 1;
    if (limit == 0)
        return true;
    if (turns < least)
        return fail_unsupported(error, "needs loops of %u turns; the device's limit is %u",
                                2 * least, limit);
    const uint32_t degree = MAX(loaded->out.ordinary_degree_max, loaded->in->ordinary_degree_max);
    const uint32_t pieces = MAX(parameters->out_pieces, parameters->in_pieces);
    const uint32_t for_vertices = groups_within(turns, parameters->vertex_count, degree, size);
    const uint32_t for_pieces = groups_within(turns, pieces, PIECE_ARCS, size);
    *fewest = MAX(for_vertices, for_pieces);
    parameters->levels_max = MIN(parameters->levels_max, turns / TURNS_PER_LEVEL_AHEAD);
    return true;
}

/* By default, enough to fill the device once. */
static bool choose_groups(struct schedule *schedule, struct step_parameters *parameters,
                          const struct device_graph *loaded, struct error *error)
{
    const struct device_info *device = &loaded->compute->device;
    const uint32_t size = schedule->work_group;
    const uint32_t lanes = LANES_PER_RESIDENT_LANE * device->resident_lanes;
    const uint32_t filling = DIVIDE_UP(MIN(lanes, parameters->vertex_count), size);
    uint32_t fewest;
    if (!fit_loops(parameters, loaded, size, &fewest, error))
        return false;
    if (schedule->groups == 0)
        schedule->groups = MAX(MIN(filling, device->max_work_groups), fewest);
    parameters->work_groups = schedule->groups;
    if ((uint64_t)schedule->groups * size > INVOCATIONS_MAX)
        return fail_unsupported(error, "%u work-groups of %u are over the limit of %d invocations",
                                schedule->groups, size, INVOCATIONS_MAX);
    return schedule->groups >= fewest ||
           fail_unsupported(error,
                            "%u work-groups would pass the device's limit on loops; it takes %u",
                            schedule->groups, fewest);
}

/* The mean degree of the vertex that an arc leads to, less the way back. */
static uint32_t expected_growth(const struct graph *graph)
{
    double sum = 0;
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++)
        sum += (double)degree_of(&graph->in, vertex) * degree_of(&graph->out, vertex);
    const double growth = sum / (double)MAX(graph->arc_count, 1) - graph->is_undirected;
    return (uint32_t)fmin(fmax(round(growth), 2), WORK_GROUP_MAX);
}

static struct step_parameters parameters_of(const struct device_graph *loaded)
{
    const struct graph *graph = loaded->graph;
    const uint32_t mean_degree =
        (uint32_t)fmax(round((double)graph->arc_count / graph->vertex_count), 1);
    return (struct step_parameters){
        .vertex_count = graph->vertex_count,
        .source = graph->source,
        .out_pieces = loaded->out.pieces,
        .in_pieces = loaded->in->pieces,
        .is_directed = !graph->is_undirected,
        .mean_degree = mean_degree,
        .growth = expected_growth(graph),
        .levels_max = LEVELS_MAX,
        .wide_count = DIVIDE_UP(arcs_worth_pulling(graph, PUSH_COST), mean_degree),
        .pulling_count = DIVIDE_UP(graph->vertex_count, KEEP_PULLING_ONE_IN),
        .bitmap_words = loaded->bitmap_words,
    };
}

static void record_steps(struct recording *recording, const struct device_graph *loaded,
                         const struct compute_program *step, struct step_parameters parameters,
                         uint32_t count)
{
    const struct view bindings[] = {{&loaded->out.index, 0}, {&loaded->out.neighbours, 0},
                                    {&loaded->in->index, 0}, {&loaded->in->neighbours, 0},
                                    {&loaded->leads, 0},     {&loaded->levels, 0},
                                    {&loaded->scratch, 0},   {&loaded->frontiers, 0}};
    for (parameters.step = 0; parameters.step < count; parameters.step++)
        recording_dispatch(recording, step, parameters.work_groups, bindings, &parameters);
}

static bool record_narrowing(struct schedule *schedule, const struct device_graph *loaded,
                             struct step_parameters parameters, struct error *error)
{
    const struct program_spec spec = {"kernels/bfs/gpu/narrow", .buffer_count = 2,
                                      .parameter_bytes = sizeof parameters};
    const struct compute_program *narrow = schedule_build(schedule, loaded->compute, spec, error);
    const struct view bindings[] = {{&loaded->levels, 0}, {&loaded->scratch, 0}};
    if (narrow)
        recording_dispatch(&schedule->narrowing, narrow, schedule->groups, bindings, &parameters);
    return narrow && compute_prepare(loaded->compute, &schedule->narrowing, error);
}

bool schedule_steps(struct schedule *schedule, struct device_graph *loaded, struct error *error)
{
    struct compute *compute = loaded->compute;
    struct step_parameters parameters = parameters_of(loaded);
    const struct program_spec step_spec = {"kernels/bfs/gpu/step", .work_group = WORK_GROUP_DEFAULT,
                                           .buffer_count = 8, .parameter_bytes = sizeof parameters};
    const struct program_spec start_spec = {"kernels/bfs/gpu/start", .buffer_count = 4,
                                            .parameter_bytes = sizeof parameters};
    if (!check_work_group(schedule->work_group, &compute->device, error))
        return false;
    const struct compute_program *step = schedule_build(schedule, compute, step_spec, error);
    const struct compute_program *start =
        step ? schedule_build(schedule, compute, start_spec, error) : NULL;
    if (!start || !check_work_group(schedule->work_group, &compute->device, error) ||
        !choose_groups(schedule, &parameters, loaded, error))
        return false;

    const struct view bindings[] = {{&loaded->out.index, 0},
                                    {&loaded->levels, 0},
                                    {&loaded->scratch, 0},
                                    {&loaded->frontiers, 0}};
    recording_dispatch(&schedule->opening, start, parameters.work_groups, bindings, &parameters);
    record_steps(&schedule->opening, loaded, step, parameters, OPENING_STEPS);
    record_steps(&schedule->sequel, loaded, step, parameters, SEQUEL_STEPS);
    return parameters.vertex_count < NARROWED_VERTICES_MIN ||
           record_narrowing(schedule, loaded, parameters, error);
}

/* The kernel's settings: their defaults, and the device's limits on them. */
#include "kernels/md/gpu/state.h"

enum {
    LIST_WORK_GROUP = 128,
    ALL_PAIRS_WORK_GROUP = 256,
    USUAL_ROWS = 2,
    /* By default lanes double until the device holds its resident lanes this many times, in halves.
     */
    LIST_FILLING = 3,
    ALL_PAIRS_FILLING = 32,
    LIST_LANES_MAX = 4,
    ALL_PAIRS_LANES_MAX = 64,
    UNROLLED_PAIRS = 8,
    UNROLLED_CANDIDATES = 4,
    CELLS_EACH = 4,
    /* Of a limit on loops, one part in so many is for pairs: lanes that run in step turn as often
     * as the slowest of them does in each loop. */
    TURNS_SHARE = 4,
};

static uint32_t turns_max(const struct device_info *device)
{
    return device->max_loop_turns / TURNS_SHARE;
}

static bool has_turns_for(const struct simulator *simulator, uint32_t lanes)
{
    const uint32_t most = turns_max(&simulator->compute->device);
    return most == 0 || has_cutoff(simulator->simulation) ||
           simulator->simulation->start.count / lanes <= most;
}

static uint32_t usual_work_group(const struct simulator *simulator)
{
    const uint32_t best = simulator->compute->device.best_work_group;
    return !has_cutoff(simulator->simulation) ? ALL_PAIRS_WORK_GROUP
           : best                             ? best
                                              : LIST_WORK_GROUP;
}

static uint32_t usual_lanes(const struct simulator *simulator, uint32_t work_group)
{
    const struct device_info *device = &simulator->compute->device;
    const bool has_lists = has_cutoff(simulator->simulation);
    const uint64_t count = simulator->simulation->start.count;
    const uint64_t wanted =
        device->is_software
            ? 0
            : device->resident_lanes * (has_lists ? LIST_FILLING : ALL_PAIRS_FILLING) / 2;
    const uint32_t most = has_lists ? LIST_LANES_MAX : ALL_PAIRS_LANES_MAX;
    uint32_t lanes = 1;
    while (work_group % (2 * lanes) == 0 &&
           ((lanes < most && count * lanes < wanted) || !has_turns_for(simulator, lanes)))
        lanes *= 2;
    return lanes;
}

static bool check_arrangement(const struct simulator *simulator, struct arrangement arrangement,
                              struct error *error)
{
    const struct device_info *device = &simulator->compute->device;
    const struct simulation *simulation = simulator->simulation;
    if (arrangement.work_group % arrangement.lanes != 0)
        return fail_unsupported(error, "%u lanes do not divide a work-group of %u",
                                arrangement.lanes, arrangement.work_group);
    if (arrangement.rows > GRID_ROWS_MAX)
        return fail_unsupported(error, "%u rows: the limit is %d", arrangement.rows, GRID_ROWS_MAX);
    const size_t local_bytes = arrangement.work_group * (quad_bytes(simulation) + sizeof(uint32_t));
    if (local_bytes > device->local_memory_bytes)
        return fail_unsupported(error, "needs %zu bytes of local memory; the limit is %zu",
                                local_bytes, (size_t)device->local_memory_bytes);
    const uint64_t groups =
        DIVIDE_UP(simulation->start.count, arrangement.work_group / arrangement.lanes);
    if (groups > device->max_work_groups || groups * arrangement.work_group > INT32_MAX / 8)
        return fail_unsupported(
            error, "needs %zu work-groups of %u; the limit is %u", (size_t)groups,
            arrangement.work_group,
            MIN(device->max_work_groups, INT32_MAX / 8 / arrangement.work_group));
    return has_turns_for(simulator, arrangement.lanes) ||
           fail_unsupported(error, "%u lanes would pass the driver's limit of %u turns of a loop",
                            arrangement.lanes, device->max_loop_turns);
}

static struct program_spec spec_for(const struct simulator *simulator,
                                    struct arrangement arrangement)
{
    struct program_spec spec = {
        .work_group = arrangement.work_group,
        .constants = {{"LANES", (int32_t)arrangement.lanes},
                      {"HAS_LISTS", has_cutoff(simulator->simulation)},
                      {"BATCH", UNROLLED_PAIRS},
                      {"CELLS_EACH", CELLS_EACH},
                      {"TURNS_MAX", (int32_t)turns_max(&simulator->compute->device)},
                      {"TESTED", UNROLLED_CANDIDATES}},
        .buffer_count = BOUND_BUFFERS,
        .parameter_bytes = sizeof(struct md_parameters)};
    SET_TEXT(spec.source, "kernels/md/gpu/dynamics-%s",
             simulator->simulation->is_double ? "double" : "single");
    return spec;
}

const struct compute_program *settle_arrangement(const struct simulator *simulator,
                                                 struct arrangement *arrangement, bool is_naive,
                                                 struct error *error)
{
    struct arrangement given = *arrangement;
    if (is_naive)
        given.lanes = given.rows = 1;
    arrangement->rows = !has_cutoff(simulator->simulation) ? 0
                        : given.rows                       ? given.rows
                                                           : USUAL_ROWS;
    for (uint32_t size = given.work_group ? given.work_group : usual_work_group(simulator); size;) {
        arrangement->work_group = size;
        arrangement->lanes = given.lanes ? given.lanes : usual_lanes(simulator, size);
        if (!check_arrangement(simulator, *arrangement, error))
            return NULL;
        const struct program_spec spec = spec_for(simulator, *arrangement);
        const struct compute_program *program = compute_build(simulator->compute, &spec, error);
        if (program || given.work_group)
            return program;
        size = compute_smaller_work_group(simulator->compute, &spec);
    }
    return NULL;
}

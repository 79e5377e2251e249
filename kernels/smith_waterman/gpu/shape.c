#include "kernels/smith_waterman/gpu/shape.h"

#include <math.h>
#include <stdlib.h>

#include "kernels/smith_waterman/gpu/layout.h"
#include "support/basics.h"

enum {
    TURN_OVERHEAD_ROWS = 5, /* all else in a turn takes as long as so many rows */
    ENTRY_BYTES = 16,
    EDGE_BYTES = 36, /* of local memory for each invocation, where there are no shuffles */
};

uint32_t shape_passes(const struct shape *shape, size_t query_length)
{
    return (uint32_t)DIVIDE_UP(query_length, (size_t)shape->lanes * shape->rows);
}

uint32_t shape_entries(const struct shape *shape)
{
    return DIVIDE_UP(shape->rows, 4 * (uint32_t)shape->kernel->scores_per_word);
}

bool shapes_equal(const struct shape *a, const struct shape *b)
{
    return a->kernel == b->kernel && a->work_group == b->work_group && a->lanes == b->lanes &&
           a->rows == b->rows && a->shuffles == b->shuffles;
}

static uint32_t local_bytes(const struct shape *shape, uint32_t letters)
{
    return letters * shape_entries(shape) * shape->lanes * ENTRY_BYTES +
           (shape->shuffles ? 0 : shape->work_group * EDGE_BYTES);
}

static uint32_t default_work_group(const struct device_info *device)
{
    const uint32_t usual = device->is_software ? 64 : 256;
    return MIN(device->best_work_group ? device->best_work_group : usual,
               (uint32_t)device->max_work_group);
}

/* The most rows that stay in registers. */
static uint32_t rows_without_spills(const struct device_info *device, const struct shape *shape)
{
    const uint32_t work_group = shape->work_group;
    if (device->is_software)
        return 8;
    if (device->vendor_id == VENDOR_NVIDIA)
        return work_group > 512 ? 12 : 30 + shape->kernel->spare_rows;
    return work_group > 512 ? 8 : 16;
}

/* The time for one column of the database, in that of one cell. */
static double estimate_cost(const struct device_info *device, const struct shape *shape,
                            const struct shape_request *request)
{
    if (device->is_software) /* one shape for all queries: compiling takes seconds there */
        return fabs(log2(shape->lanes / 8.0)) + 1.0 / shape->rows;

    const uint32_t passes = shape_passes(shape, request->query_length);
    double cost = (double)passes * shape->lanes * (shape->rows + TURN_OVERHEAD_ROWS);
    if (shape->lanes < 8) /* two groups then share the banks of local memory */
        cost *= 1.2;
    if (passes > 1) /* narrow groups make the longest subjects outlast the rest of a pass */
        cost *= 1 + 1.0 / shape->lanes;
    if (device->local_bytes_per_lane > 0) /* beyond it, units stand partly empty */
        cost *= fmax(1, (double)local_bytes(shape, request->letters) / shape->work_group /
                            device->local_bytes_per_lane);
    return shape->shuffles ? cost : cost * 1.2;
}

/* Each shape is a program to compile, so queries share a few. One pass pads the most, and has a
 * finer choice. */
static bool is_common(const struct shape *shape, size_t query_length)
{
    return shape->rows % 4 == 0 || (shape->rows % 6 == 0 && shape_passes(shape, query_length) == 1);
}

static bool check_request(const struct device_info *device, const struct shape_request *request,
                          uint32_t work_group, struct error *error)
{
    if (work_group > (uint32_t)device->max_work_group)
        return fail_unsupported(error, "work-group size %u is over the device's limit of %d",
                                work_group, device->max_work_group);
    if (request->lanes > LANES_MAX || (request->lanes & (request->lanes - 1)) != 0)
        return fail_unsupported(error, "lanes must be a power of two up to %d, not %u", LANES_MAX,
                                request->lanes);
    if (request->lanes > 0 && work_group % request->lanes != 0)
        return fail_unsupported(error, "work-group size %u is not a multiple of %u lanes",
                                work_group, request->lanes);
    if (request->rows > ROWS_MAX || request->rows % 2 != 0)
        return fail_unsupported(error, "rows must be an even number up to %d, not %u", ROWS_MAX,
                                request->rows);
    return true;
}

static bool can_shuffle(const struct device_info *device, const struct shape *shape)
{
    if (device->max_shuffle_work_group > 0 && shape->work_group > device->max_shuffle_work_group)
        return false;
    return shape->lanes <= device->shuffle_width && shape->work_group % device->shuffle_width == 0;
}

bool shape_choose(const struct device_info *device, const struct shape_request *request,
                  struct shape *shape, struct error *error)
{
    struct shape trial = {.kernel = request->kernel, .work_group = request->work_group};
    if (trial.work_group == 0)
        trial.work_group = default_work_group(device);
    if (!check_request(device, request, trial.work_group, error))
        return false;

    const uint32_t first_lanes = MAX(request->lanes, 1), first_rows = MAX(request->rows, 2);
    const uint32_t last_lanes = request->lanes ? request->lanes : LANES_MAX;
    const uint32_t last_rows = request->rows ? request->rows : rows_without_spills(device, &trial);
    double best_cost = INFINITY;
    uint32_t least_bytes = UINT32_MAX;
    for (trial.lanes = first_lanes; trial.lanes <= last_lanes; trial.lanes *= 2)
        for (trial.rows = first_rows; trial.rows <= last_rows; trial.rows += 2) {
            if (trial.rows > first_rows && trial.rows < last_rows &&
                !is_common(&trial, request->query_length))
                continue;
            trial.shuffles = request->may_shuffle && can_shuffle(device, &trial);
            trial.cohort = trial.shuffles && !device->shuffles_need_even_loops
                               ? device->shuffle_width
                               : trial.work_group;
            const uint32_t bytes = local_bytes(&trial, request->letters);
            const double cost = estimate_cost(device, &trial, request);
            least_bytes = MIN(least_bytes, bytes);
            if (trial.work_group % trial.lanes == 0 && bytes <= device->local_memory_bytes &&
                cost < best_cost) {
                best_cost = cost;
                *shape = trial;
            }
        }
    if (isinf(best_cost))
        return fail_unsupported(error, "needs %u bytes of local memory; the device's limit is %zu",
                                least_bytes, (size_t)device->local_memory_bytes);
    return true;
}

/* Few subjects overflow, and they are long. Wide groups with few rows finish them soonest. */
struct shape_request shape_for_rescoring(const struct device_info *device)
{
    const bool is_roomy = !device->is_software && device->local_memory_bytes >= 40 << 10 &&
                          device->max_work_group >= 256;
    return (struct shape_request){
        &portable_kernel, .work_group = is_roomy ? 256 : (uint32_t)MIN(64, device->max_work_group),
        .lanes = is_roomy ? 32 : 8, .rows = is_roomy ? 8 : 4, .may_shuffle = true};
}

/* The naive kernel's host: in every iteration it reads the work-groups' peaks back, chooses among
 * them, and tells the device what to subtract. */
#include <string.h>

#include "kernels/clean/gpu/state.h"

struct programs {
    const struct compute_program *find, *subtract;
};

static bool build(struct cleaner *cleaner, struct shape *shape, struct programs *programs,
                  struct error *error)
{
    const struct program_spec find = {"kernels/clean/gpu/find", .buffer_count = 3};
    const struct program_spec subtract = {"kernels/clean/gpu/subtract", .buffer_count = 3};
    return (programs->find = build_for_shape(cleaner->compute, find, shape, error)) &&
           (programs->subtract = build_for_shape(cleaner->compute, subtract, shape, error));
}

static bool choose_shape(struct cleaner *cleaner, struct shape *shape, struct error *error)
{
    const struct device_info *device = &cleaner->compute->device;
    const uint32_t pixels = (uint32_t)image_area(&cleaner->problem->dirty);
    struct programs programs;
    shape->rows = 0;
    return build(cleaner, shape, &programs, error) &&
           choose_groups(device, shape, DIVIDE_UP(pixels, shape->work_group), 1, error);
}

static bool record(struct cleaner *cleaner, struct error *error)
{
    struct programs programs;
    if (!build(cleaner, &cleaner->shape, &programs, error) ||
        !compute_reserve(cleaner->compute, &cleaner->components, sizeof(struct component), error))
        return false;
    const struct clean_parameters *parameters = &cleaner->parameters;
    const struct view residual = {&cleaner->residual, 0};
    recording_dispatch(&cleaner->iterations, programs.subtract, parameters->groups,
                       (struct view[]){{&cleaner->psf, 0}, {&cleaner->components, 0}, residual},
                       parameters);
    recording_dispatch(&cleaner->iterations, programs.find, parameters->groups,
                       (struct view[]){{&cleaner->window, 0}, residual, {&cleaner->group_peaks, 0}},
                       parameters);
    return true;
}

static struct peak best_of(const struct candidate *candidates, size_t count)
{
    struct candidate best = candidates[0];
    for (const struct candidate *other = candidates + 1; other < candidates + count; other++)
        if (other->magnitude > best.magnitude ||
            (other->magnitude == best.magnitude && other->place < best.place))
            best = *other;
    struct peak peak = {.at = {place_x(best.place), place_y(best.place)}};
    memcpy(&peak.value, &(uint32_t){candidate_bits(best)}, sizeof peak.value);
    return peak;
}

static bool subtract_and_find(struct cleaner *cleaner, struct component taken, struct peak *peak,
                              double *device_s, struct error *error)
{
    struct compute *compute = cleaner->compute;
    const size_t groups = cleaner->shape.groups;
    double own_s;
    if (!compute_write(compute, (struct view){&cleaner->components, 0}, &taken, sizeof taken,
                       error) ||
        !compute_run(compute, &cleaner->iterations, &own_s, error))
        return false;
    *device_s += own_s;
    const struct candidate *candidates = compute_read(
        compute, (struct view){&cleaner->group_peaks, 0}, groups * sizeof *candidates, error);
    if (candidates)
        *peak = best_of(candidates, groups);
    return candidates;
}

/* The first search follows the subtraction of nothing. */
static bool iterate(struct cleaner *cleaner, struct solution *solution, double *device_s,
                    struct error *error)
{
    const struct deconvolution *problem = cleaner->problem;
    struct component taken = {0};
    solution->count = 0;
    for (struct peak peak; subtract_and_find(cleaner, taken, &peak, device_s, error);) {
        if (solution->count == problem->iterations || !peak_is_taken(problem, peak.value))
            return true;
        solution->components[solution->count++] = taken = component_of(problem, peak);
    }
    return false;
}

const struct method naive_method = {choose_shape, record, iterate};

#include "kernels/clean/gpu/state.h"

enum {
    USUAL_WORK_GROUP = 256,
    LIGHTNESS = 3, /* so many times a device's resident lanes fit, of kernels with few registers */
    GROUPS_MAX = 65535, /* each reads the peaks of all */
};

const struct compute_program *build_for_shape(struct compute *compute, struct program_spec spec,
                                              struct shape *shape, struct error *error)
{
    spec.parameter_bytes = sizeof(struct clean_parameters);
    spec.work_group = shape->work_group ? shape->work_group : USUAL_WORK_GROUP;
    const struct compute_program *program = shape->work_group
                                                ? compute_build(compute, &spec, error)
                                                : compute_build_fitted(compute, &spec, error);
    shape->work_group = spec.work_group;
    return program;
}

bool choose_groups(const struct device_info *device, struct shape *shape, uint32_t pieces,
                   uint32_t loop_turns, struct error *error)
{
    const uint32_t lanes = LIGHTNESS * device->resident_lanes;
    const uint32_t most = MIN(device->max_work_groups, GROUPS_MAX);
    /* Half of a limit on loops is left for reading the work-groups' peaks. */
    const uint32_t spare_turns = device->max_loop_turns ? device->max_loop_turns / 2 : INT32_MAX;
    const uint32_t least = DIVIDE_UP(pieces, MAX(spare_turns / loop_turns, 1));
    if (shape->groups == 0)
        shape->groups = MAX(MIN(MIN(DIVIDE_UP(lanes, shape->work_group), pieces), most), least);

    if (shape->groups > most)
        return fail_unsupported(error, "%u work-groups: the limit is %u", shape->groups, most);
    if (shape->groups < least || shape->groups / shape->work_group > spare_turns)
        return fail_unsupported(error,
                                "%u work-groups of %u would pass the driver's limit of %u turns of "
                                "a loop",
                                shape->groups, shape->work_group, device->max_loop_turns);
    return true;
}

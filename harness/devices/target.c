#include "harness/devices/target.h"

#include <strings.h>

struct target target_of(const struct device *device, const struct workload *workload)
{
    struct target target = {device, workload,
                            .solver = solver_find(workload, device->backend->family)};
    if (target.solver) {
        target.solver->list_kernels(&device->info, &target.kernels);
    } else {
        struct kernel_info *kernel = kernel_add(&target.kernels, "portable", "");
        SET_TEXT(kernel->unavailable, "the %s backend does not run %s", device->backend->name,
                 workload->name);
    }
    return target;
}

const struct kernel_info *target_kernel(const struct target *target, const char *name)
{
    const bool wants_best = strcasecmp(name, "auto") == 0;
    for (int i = 0; i < target->kernels.count; i++) {
        const struct kernel_info *kernel = &target->kernels.items[i];
        if (wants_best ? !kernel->unavailable[0] : strcasecmp(kernel->name, name) == 0)
            return kernel;
    }
    /* If none is available, the last one's reason tells why even it is not. */
    const int count = target->kernels.count;
    return wants_best && count > 0 ? &target->kernels.items[count - 1] : NULL;
}

bool target_is_tunable(const struct target *target)
{
    bool is_tunable = target->kernels.count > 1;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        is_tunable |= target->kernels.items[0].choices[tunable][0] != 0;
    return is_tunable;
}

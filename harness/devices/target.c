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

/* If none is available, the last one's reason tells why even it is not. */
static const struct kernel_info *best_kernel(const struct target *target)
{
    const struct kernel_list *kernels = &target->kernels;
    const struct kernel_info *best = kernels->count ? &kernels->items[kernels->count - 1] : NULL;
    int most_taken = -1;
    for (int i = 0; i < kernels->count; i++) {
        const struct kernel_info *kernel = &kernels->items[i];
        int taken = 0;
        for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
            taken += (target->given_tunables >> tunable & 1) && kernel->choices[tunable][0];
        if (!kernel->unavailable[0] && taken > most_taken)
            best = kernel, most_taken = taken;
    }
    return best;
}

const struct kernel_info *target_kernel(const struct target *target, const char *name)
{
    if (strcasecmp(name, "auto") == 0)
        return best_kernel(target);
    for (int i = 0; i < target->kernels.count; i++)
        if (strcasecmp(target->kernels.items[i].name, name) == 0)
            return &target->kernels.items[i];
    return NULL;
}

bool target_is_tunable(const struct target *target)
{
    bool is_tunable = target->kernels.count > 1;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        is_tunable |= target->kernels.items[0].choices[tunable][0] != 0;
    return is_tunable;
}

#include "harness/devices/together.h"

#include <string.h>

#include "support/memory.h"
#include "support/message.h"
#include "support/terminal.h"

struct together {
    const struct selection *selection;
    const struct tuning *tuning;
    struct device device;
    struct target members[TEAM_MAX];
    size_t count;
};

static const struct backend together_backend = {.name = "together", .family = "together"};

static const struct kernel_info *kernel_of(const struct together *together, size_t member)
{
    unsigned merit;
    return selection_likeliest(together->selection, &together->members[member], &merit);
}

static unsigned merit_of(const struct together *together, size_t member)
{
    unsigned merit;
    selection_likeliest(together->selection, &together->members[member], &merit);
    return merit;
}

struct settings together_settings(const struct target *target, size_t member,
                                  const struct order *order, const struct settings *asked)
{
    const struct together *together = target->together;
    const struct kernel_info *kernel = kernel_of(together, member);
    const int cores = together->members[member].device->info.compute_units;
    const int threads = asked->tunables[TUNABLE_THREADS];
    struct settings settings = selection_settings(together->selection, kernel);
    if (kernel->choices[TUNABLE_THREADS][0])
        settings.tunables[TUNABLE_THREADS] = order_threads(order, threads, cores, together->count);
    tuning_apply(together->tuning, &together->members[member], order->task, &settings);
    return settings;
}

static bool has_device(const struct together *together, const struct device *device)
{
    for (size_t i = 0; i < together->count; i++)
        if (strcmp(together->members[i].device->id, device->id) == 0)
            return true;
    return false;
}

/* The likeliest target on hardware that has no member yet; NULL if there is none. A given number of
 * threads is for the CPU alone, and no reason to prefer it. */
static const struct target *next_member(const struct together *together, struct targets *targets)
{
    const struct target *best = NULL;
    unsigned best_merit = 0;
    for (struct target *target = targets->items; target < targets->items + targets->count;
         target++) {
        unsigned merit;
        target->given_tunables = 0;
        const struct kernel_info *kernel = selection_likeliest(together->selection, target, &merit);
        if (kernel && !kernel->unavailable[0] && merit > best_merit &&
            !has_device(together, target->device))
            best = target, best_merit = merit;
    }
    return best;
}

static bool choose_members(struct together *together, struct targets *targets, struct error *error)
{
    for (size_t i = 0; i < targets->count; i++) {
        if (!targets->items[i].workload->slice)
            return fail_input(error, "--together cannot share out the workload %s",
                              targets->items[i].workload->name);
        if (targets->items[i].device->backend->is_simulator)
            return fail_input(error, "--together takes real devices, and %s is a simulator",
                              targets->items[i].device->backend->name);
    }
    for (const struct target *target; (target = next_member(together, targets));) {
        if (together->count == TEAM_MAX)
            return fail_input(error, "--together takes at most %d devices; choose with --device",
                              TEAM_MAX);
        together->members[together->count++] = *target;
    }
    return together->count > 0 || fail_input(error, "no selected device has a kernel to run");
}

/* It goes by its first member's kernel, and has threads to vary if any member has. */
static struct target describe(struct together *together)
{
    struct device *device = &together->device;
    struct target target = {device,
                            together->members->workload,
                            together->members->solver,
                            .members = together->members,
                            .member_count = together->count,
                            .has_favourite = merit_of(together, 0) > merit_of(together, 1),
                            .together = together};
    struct kernel_info *kernel = kernel_add(&target.kernels, kernel_of(together, 0)->name, "");
    *device = (struct device){&together_backend, .id = "together", .info.type = "accelerator"};
    for (size_t i = 0; i < together->count; i++) {
        const int *threads = kernel_of(together, i)->choices[TUNABLE_THREADS];
        if (threads[0])
            memcpy(kernel->choices[TUNABLE_THREADS], threads, sizeof *kernel->choices);
        message_append(device->info.name, sizeof device->info.name, " + ", "%s",
                       together->members[i].device->info.name);
    }
    return target;
}

bool together_gather(struct targets *targets, const struct selection *selection,
                     const struct tuning *tuning, struct error *error)
{
    if (!selection->is_together)
        return true;
    struct together *together = targets->together = allocate(1, sizeof *together, error);
    if (!together)
        return false;
    *together = (struct together){selection, .tuning = tuning};
    if (!choose_members(together, targets, error))
        return false;
    if (together->count == 1)
        print_warning(stderr, "--together found only one physical device, which works alone");
    targets->items[0] = together->count == 1 ? together->members[0] : describe(together);
    targets->count = 1;
    return true;
}

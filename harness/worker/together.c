#include "harness/worker/together.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "harness/devices/allocation.h"
#include "library/team.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/process.h"
#include "support/terminal.h"

struct together {
    struct together_setup setup;
    struct device device;
    struct target members[TEAM_MAX];
    size_t count;

    /* In the worker. */
    struct team *team;
    struct process processes[TEAM_MAX];
    pid_t pids[TEAM_MAX];
    bool has_left[TEAM_MAX];
    _Atomic int threads;
    _Atomic bool is_foreseen;
    char fallback[sizeof((struct settings){0}).fallback];
};

struct message {
    struct order order;
    struct settings settings;
};

struct assignment {
    const struct device *device;
    const struct solver *solver;
    struct device_caps caps;
};

static void serve_orders(int socket, void *context)
{
    const struct assignment *given = context;
    const struct device *device = given->device;
    struct teammate teammate = {device->backend, device->driver, device->index, given->caps,
                                .solver = given->solver};
    allocation_limit_drivers();
    for (struct message message; socket_receive(socket, &message, sizeof message);) {
        const bool ok = teammate_obey(&teammate, &message.order, &message.settings);
        socket_send(socket, &ok, sizeof ok);
    }
}

static const struct kernel_info *kernel_of(const struct together *together, size_t member)
{
    unsigned merit;
    return selection_likeliest(together->setup.selection, &together->members[member], &merit);
}

static struct settings settings_of(const struct together *together, size_t member,
                                   const struct task *task)
{
    const struct target *target = &together->members[member];
    const struct kernel_info *kernel = kernel_of(together, member);
    struct settings settings = selection_settings(together->setup.selection, kernel);
    const int spare_cores = team_spare_cores(target->device->info.compute_units, together->count);
    if (kernel->choices[TUNABLE_THREADS][0])
        settings.tunables[TUNABLE_THREADS] = together->threads ? together->threads : spare_cores;
    tuning_apply(together->setup.tuning, target, task, &settings);
    return settings;
}

/* A device gets half the worker's time, which leaves the others the rest to do without it. */
static bool send_order(void *context, size_t member, const struct order *order)
{
    struct together *together = context;
    struct process *process = &together->processes[member];
    if (order->kind == ORDER_CLOSE) {
        process_stop(process, 0);
        return true;
    }
    struct message message = {.order = *order};
    message.order.is_foreseen = together->is_foreseen;
    if (order->kind == ORDER_CONFIGURE)
        message.settings = settings_of(together, member, &order->task);
    bool ok;
    socket_send(process->socket, &message, sizeof message);
    return process_receive(process, &ok, sizeof ok, together->setup.timeout_s / 2,
                           &order->outcome->error) &&
           ok;
}

/* Nobody wants what a device is still working on. */
static void close_solver(void *state)
{
    struct together *together = state;
    for (size_t i = 0; i < together->count; i++)
        if (together->pids[i] && !team_failure(together->team, i))
            kill(together->pids[i], SIGKILL);
    team_destroy(together->team);
}

/* Says who has left. When all have, the error is the first one's, and ends the worker. */
static bool review(struct together *together, bool ok, struct error *error)
{
    for (size_t i = 0; i < together->count; i++) {
        const struct device *device = together->members[i].device;
        const struct error *failure = team_failure(together->team, i);
        if (!failure || together->has_left[i])
            continue;
        together->has_left[i] = true;
        print_warning(stderr, "%s on %s left the others its share: %s", device->backend->name,
                      device->info.name, failure->message);
        message_append(together->fallback, sizeof together->fallback, "; ", "without %s: %s",
                       device->info.name, failure->message);
    }
    if (!ok)
        error->kind = ERROR_FAILED;
    return ok;
}

static void *load(void *device, const struct input *input, struct error *error)
{
    struct together *together = device;
    const struct team_setup setup = {input, together->count, together->setup.waits_for_all,
                                     send_order, together};
    if (!(together->team = team_create(&setup, error)))
        return NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < together->count; i++) {
        const struct target *member = &together->members[i];
        struct assignment assignment = {member->device, member->solver,
                                        selection_caps(together->setup.selection)};
        ok = process_start(&together->processes[i], serve_orders, &assignment, error);
        together->pids[i] = together->processes[i].pid;
    }
    if (ok && review(together, team_start(together->team, error), error))
        return together;
    close_solver(together);
    return NULL;
}

static void foresee(void *together, const struct settings *settings)
{
    (void)settings;
    ((struct together *)together)->is_foreseen = true;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct together *together = state;
    together->threads = settings->tunables[TUNABLE_THREADS];
    const bool ok = review(together, team_configure(together->team, task, error), error);
    SET_TEXT(settings->fallback, "%s", together->fallback);
    return ok;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)task;
    struct together *together = state;
    return review(together, team_run(together->team, answer, report, error), error);
}

static const struct backend together_backend = {.name = "together", .family = "together"};
static const struct solver together_solver = {
    .load = load, .foresee = foresee, .configure = configure, .run = run, .close = close_solver};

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
        const struct kernel_info *kernel =
            selection_likeliest(together->setup.selection, target, &merit);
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
                            &together_solver,
                            .members = together->members,
                            .member_count = together->count,
                            .context = together};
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

bool together_gather(struct targets *targets, const struct together_setup *setup,
                     struct error *error)
{
    if (!setup->selection->is_together)
        return true;
    struct together *together = targets->together = allocate(1, sizeof *together, error);
    if (!together)
        return false;
    together->setup = *setup;
    if (!choose_members(together, targets, error))
        return false;
    if (together->count == 1)
        print_warning(stderr, "--together found only one physical device, which works alone");
    targets->items[0] = together->count == 1 ? together->members[0] : describe(together);
    targets->count = 1;
    return true;
}

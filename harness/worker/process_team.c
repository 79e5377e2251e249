#include "harness/worker/process_team.h"

#include <stdlib.h>

#include "harness/devices/allocation.h"
#include "harness/devices/together.h"
#include "support/interrupt.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/process.h"
#include "support/terminal.h"

enum {
    /* Slices cost an H100 a fifth of its speed. This is about five times what matches a core. */
    DWARFING_LANES_PER_UNIT = 2048
};

_Static_assert((int)TEAM_MAX <= (int)AWAITED_MAX, "all of a team are awaited at once");

struct process_team {
    struct process_team_setup setup;
    struct team *team;
    size_t size;
    struct process processes[TEAM_MAX];
    struct outcome *outcomes[TEAM_MAX];
    struct settings settings;
    double timeout_s;
    char absences[sizeof((struct settings){0}).fallback];
};

static void serve_orders(int socket, void *teammate)
{
    allocation_limit_drivers();
    struct order order;
    for (double last_wait_s = 0; socket_next(socket, &order, sizeof order, &last_wait_s);) {
        const bool ok = teammate_obey(teammate, &order);
        socket_send(socket, &ok, sizeof ok);
    }
    teammate_leave(teammate);
}

static void send_order(void *context, size_t index, struct order order)
{
    struct process_team *processes = context;
    const struct target *target = processes->setup.target;
    order.settings = target->members && order.task
                         ? together_settings(target, index, &order, &processes->settings)
                         : processes->settings;
    processes->outcomes[index] = order.outcome;
    /* If the process is gone, waiting for its reply finds out why. */
    socket_send(processes->processes[index].socket, &order, sizeof order);
    process_expect(&processes->processes[index], processes->timeout_s);
}

static void note_absence(struct process_team *processes, size_t index, struct error *cause)
{
    const struct device *device = target_member(processes->setup.target, index)->device;
    print_warning(stderr, "%s on %s left the others its share: %s", device->backend->name,
                  device->info.name, cause->message);
    message_append(processes->absences, sizeof processes->absences, "; ", "without %s: %s",
                   device->info.name, cause->message);
    cause->kind = ERROR_FAILED;
}

static int await_reply(void *context, double until_s, bool *ok)
{
    struct process_team *processes = context;
    const int index = process_await_any(processes->processes, processes->size, until_s);
    if (index < 0)
        return NO_DEVICE;
    struct process *process = &processes->processes[index];
    struct error *cause = &processes->outcomes[index]->error;
    *ok = process_take(process, ok, sizeof *ok, cause) && *ok;
    if (*ok)
        return index;
    process_stop(process, 0);
    if (processes->size > 1 && !interrupt_pending())
        note_absence(processes, (size_t)index, cause);
    return index;
}

static bool first_dwarfs_the_rest(const struct target *target)
{
    long units = 0;
    for (size_t i = 1; i < target->member_count; i++)
        units += target->members[i].device->info.compute_units;
    return target->members->device->info.resident_lanes > DWARFING_LANES_PER_UNIT * units;
}

/* A led task shows whether the next is worth sharing. With no next, the devices' sizes decide. */
static bool has_favourite(const struct process_team_setup *setup)
{
    return setup->target->has_favourite && (setup->is_timed || setup->input->task_count > 1 ||
                                            first_dwarfs_the_rest(setup->target));
}

struct process_team *process_team_open(const struct process_team_setup *setup, struct error *error)
{
    struct process_team *processes = allocate(1, sizeof *processes, error);
    if (!processes)
        return NULL;
    const struct target *target = setup->target;
    processes->setup = *setup;
    processes->size = target_team_size(target);
    processes->team =
        team_create(&(struct team_setup){setup->input, processes->size, has_favourite(setup),
                                         send_order, await_reply, processes},
                    error);
    bool ok = processes->team;
    for (size_t i = 0; ok && i < processes->size; i++) {
        const struct target *member = target_member(target, i);
        const struct device *device = member->device;
        struct teammate teammate = {device->backend, device->driver, device->index,
                                    setup->caps,     member->solver, .foresees = !setup->is_timed};
        ok = process_start(&processes->processes[i], serve_orders, &teammate, error);
    }
    if (ok)
        return processes;
    process_team_close(processes);
    return NULL;
}

/* Nobody wants what a device is still working on. */
void process_team_dismiss(struct process_team *processes)
{
    for (size_t i = 0; i < processes->size; i++)
        process_dismiss(&processes->processes[i]);
}

void process_team_close(struct process_team *processes)
{
    if (!processes)
        return;
    process_team_dismiss(processes);
    for (size_t i = 0; i < processes->size; i++)
        process_stop(&processes->processes[i], CLOSING_S);
    team_destroy(processes->team);
    free(processes);
}

bool process_team_start(struct process_team *processes, double timeout_s, struct error *error)
{
    processes->timeout_s = timeout_s;
    return team_start(processes->team, error);
}

bool process_team_submit(struct process_team *processes, const struct task *task,
                         const struct settings *settings, double timeout_s, struct error *error)
{
    processes->settings = *settings;
    processes->timeout_s = timeout_s;
    if (processes->setup.is_timed && !team_configure(processes->team, task, error))
        return false;
    team_submit(processes->team, task);
    return true;
}

bool process_team_collect(struct process_team *processes, struct team_result *result,
                          struct error *error)
{
    if (!team_collect(processes->team, result, error))
        return false;
    if (processes->size > 1) {
        SET_TEXT(processes->settings.fallback, "%s", processes->absences);
        result->settings = &processes->settings;
    }
    return true;
}

bool process_team_has_timed_out(const struct process_team *processes)
{
    return processes && processes->processes[0].timed_out;
}

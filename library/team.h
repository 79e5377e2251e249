/* Devices that solve an input's tasks: one alone, or several that share each task, as sharing.h
 * decides. If one fails, the others do its share. A team only gives orders and gathers answers,
 * on its caller's thread; each device obeys in a thread or a process of the caller's making.
 *
 *     create  [start]  ([configure]  submit  collect  [rest])...  destroy
 *
 * A call fails only when every device has, with the first one's error. */
#pragma once

#include "library/teammate.h"

enum {
    NO_DEVICE = -1
};

struct team_setup {
    const struct input *input; /* its workload must have `slice`, unless the team is of one */
    size_t size;               /* up to TEAM_MAX */
    bool has_favourite;        /* the first device is likely to be far the fastest */

    /* Gives an idle device's `struct teammate` the order, and returns at once. */
    void (*send)(void *context, size_t device, struct order order);
    /* Returns a device that is done with its order, and whether that went well; if not, the cause
     * is in the order's outcome. It may return NO_DEVICE at any time, and does by `until_s`. */
    int (*await)(void *context, double until_s, bool *ok);
    void *context;
};

/* One run of a task. Where one device did all of it, this is that device's own account. */
struct team_result {
    const void *answer;              /* valid until the next call */
    const struct settings *settings; /* that device's; NULL if the task was shared */
    double wall_s;
    struct run_report report;
};

/* Sends no order yet, so the caller may still fork. */
struct team *team_create(const struct team_setup *setup, struct error *error);

/* No device may be at work. */
void team_destroy(struct team *team);

/* These two wait for every device, and so keep loading and compiling out of a run's time. Without
 * them, a device joins in when it is ready. */
bool team_start(struct team *team, struct error *error);
bool team_configure(struct team *team, const struct task *task, struct error *error);

/* Between the two, the caller is free, and each device has one order to go on with. */
void team_submit(struct team *team, const struct task *task);
bool team_collect(struct team *team, struct team_result *result, struct error *error);

/* A run may end while a device is still on a slice that is no longer needed. This waits for it,
 * after which the task's data may change. It leaves the answer as it is. */
void team_rest(struct team *team);

/* Why the device has left the team, or NULL if it has not. */
const struct error *team_failure(const struct team *team, size_t device);

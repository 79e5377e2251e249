/* Several devices on one task. The input is cut into slices, every device holds them all, and a
 * thread for each device takes slices as it finishes. If one fails, the others do its share. */
#pragma once

#include "library/teammate.h"

struct team_setup {
    const struct input *input; /* its workload must have `slice`, unless the team is of one */
    size_t size;               /* up to TEAM_MAX */
    /* Starting and configuring return only when all are ready. Otherwise they return at once, and
     * a device joins in when it is. */
    bool waits_for_all;
    /* Has that device's `struct teammate` obey, here or elsewhere. A device's calls all come from
     * one thread. */
    bool (*send_order)(void *context, size_t device, const struct order *order);
    void *context;
};

/* A CPU leaves a core to drive each of the other devices. */
static inline int team_spare_cores(int cores, size_t size)
{
    return cores > (int)size ? cores - (int)size + 1 : 1;
}

/* Starts no threads, so the caller may still fork. */
struct team *team_create(const struct team_setup *setup, struct error *error);

/* Waits for the orders in hand. */
void team_destroy(struct team *team);

/* As a solver's `load`, `configure` and `run`. They fail only when every device has, and the team
 * can then only be destroyed. */
bool team_start(struct team *team, struct error *error);
bool team_configure(struct team *team, const struct task *task, struct error *error);
bool team_run(struct team *team, void *answer, struct run_report *report, struct error *error);

/* A run may end while a device is still on a slice that another has finished. This waits for it,
 * after which the task's data may change. */
void team_rest(struct team *team);

/* Why the device has left the team, or NULL if it has not. */
const struct error *team_failure(struct team *team, size_t device);

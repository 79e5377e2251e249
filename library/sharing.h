/* Who takes which slice of a task. It only decides: times come in as arguments.
 *
 * A task is shared in parts. A device first takes the smallest, to learn its speed. Then the
 * fastest takes the largest that is open, and any other the largest that it would finish in time.
 * With none open, a device starts another's part too, if it is far faster or has stood idle for as
 * long as that part would take it. So one that hangs or lags holds nobody up for long.
 *
 * Parts cost time of their own, so a small task or a weak helper is not worth them. Then one device
 * leads: it takes the task whole, and the others stand by until it is overdue. Such a verdict may
 * come of a bad moment, so it is tried again, ever more rarely. */
#pragma once

#include "library/teammate.h"

enum {
    NO_SLICE = -1
};

struct speed {
    double work, busy_s;
};

struct sharing {
    size_t device_count;
    const struct slice *slices;
    size_t slice_count;
    /* The first device leads, and the others race it through the parts until their speed is known.
     * This ends if they prove worth sharing with. */
    bool has_favourite;
    /* Of all the tasks. Busy threads slow a driver's start by more than they gain, so the others
     * wait for the first device's first answer, unless they would soon have done all this work. 0
     * if the devices are started beforehand. */
    double starting_work;

    /* The rest starts zeroed. */
    struct sharer {
        struct speed speed; /* on its last few parts */
        bool is_gone;
        double idle_since_s;
        double free_at_s, overdue_at_s; /* while it is busy; otherwise 0 */
        int slice;                      /* in hand */
        double started_s, slice_work;
        unsigned long task_number; /* of that slice */

        /* Of the task in hand. */
        double share, largest_work, alone_s;
    } devices[TEAM_MAX];

    size_t leader;
    struct speed leader_speed; /* on all the whole tasks that it has done */
    int leader_tasks;          /* that gave that speed */
    double loading_s;          /* that it took to load while a task was waiting */
    int losses;                /* tasks in a row that were not worth sharing */
    double alone_work;         /* smaller tasks are led */
    int retrials;
    int led_tasks; /* since the last retrial */

    unsigned long task_number;
    double task_work, begun_at_s;
    bool is_led, is_running;
    size_t parts_left;
    enum slice_state {
        SLICE_OPEN,
        SLICE_TAKEN,
        SLICE_DONE
    } states[SLICES_MAX];
};

/* The share of the next part, once `cut` of the work is in earlier ones. */
double sharing_next_share(size_t device_count, double cut);

/* Settles whether the next task is shared or led. */
void sharing_plan(struct sharing *sharing, double work);
bool sharing_leads(const struct sharing *sharing, size_t index);
bool sharing_stands_by(const struct sharing *sharing, size_t index);

void sharing_begin(struct sharing *sharing, double now_s);

/* A slice for an idle device. With NO_SLICE, it should ask again when any slice ends, or at
 * `*retry_s`. */
int sharing_claim(struct sharing *sharing, size_t index, double now_s, double *retry_s);

/* Returns whether the device's answer is wanted: another may have been sooner. `took_s` is without
 * compiling. */
bool sharing_finish(struct sharing *sharing, size_t index, double now_s, double took_s);

/* The device starts, or has done, loading or configuring. */
void sharing_prepare(struct sharing *sharing, size_t index, double now_s);
void sharing_ready(struct sharing *sharing, size_t index, double now_s);

/* The device has failed. Its slice is open again. */
void sharing_drop(struct sharing *sharing, size_t index);

/* Who takes which slice of a task. It only decides: times come in as arguments.
 *
 * A device first takes the smallest slice, to learn its speed. Then the fastest takes the largest
 * that is open, and any other the largest that it would finish in time. With none open, a device
 * starts another's slice too, if it is far faster or has stood idle for as long as that slice would
 * take it. So one that hangs or lags holds nobody up for long. */
#pragma once

#include "library/teammate.h"

enum {
    NO_SLICE = -1
};

/* Set `device_count`, and zero the rest. */
struct sharing {
    size_t device_count;
    struct sharer {
        double work, busy_s; /* of its last few slices, which give its speed */
        bool is_gone;
        double idle_since_s;
        double free_at_s, overdue_at_s; /* while it is busy; otherwise 0 */
        int slice;                      /* in hand */
        double started_s, slice_work;
        unsigned long task_number; /* of that slice */

        /* Of the task in hand. */
        double share, largest_work, first_started_s, alone_s;
    } devices[TEAM_MAX];

    unsigned long task_number;
    double task_work;
    const struct slice *slices; /* largest first */
    size_t slice_count, done_count;
    enum slice_state {
        SLICE_OPEN,
        SLICE_TAKEN,
        SLICE_DONE
    } states[SLICES_MAX];

    int losses;        /* tasks in a row that the best device would have done as soon alone */
    double alone_work; /* tasks up to this large are better not sliced */
};

/* The share of the next slice, once `cut` of the work is in earlier ones. */
double sharing_next_share(size_t device_count, double cut);

void sharing_begin(struct sharing *sharing, const struct slice *slices, size_t count, double work,
                   double now_s);

/* A slice for an idle device. With NO_SLICE, it should ask again when any slice ends, or at
 * `*retry_s`. */
int sharing_claim(struct sharing *sharing, size_t index, double now_s, double *retry_s);

/* Returns whether the device's answer is wanted: another may have finished that slice sooner. */
bool sharing_finish(struct sharing *sharing, size_t index, double now_s);

/* The device starts, or has done, getting ready for a task. */
void sharing_prepare(struct sharing *sharing, size_t index, double now_s);
void sharing_ready(struct sharing *sharing, size_t index, double now_s);

/* The device has failed. Its slice is open again. */
void sharing_drop(struct sharing *sharing, size_t index);

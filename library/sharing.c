#include "library/sharing.h"

#include <math.h>
#include <string.h>

enum {
    SMALLEST_PARTS = 32, /* of a device's even share: finer slices lose more than they balance */
    LOSSES_MAX = 3,
};

/* The others stop counting on a device that takes longer than this to get ready. */
static const double PREPARING_S = 1;
static const double REMEMBERED = 0.75; /* of a device's earlier slices, at each new one */

/* Guided self-scheduling: each slice is an even share of what is left. */
double sharing_next_share(size_t device_count, double cut)
{
    return fmax(1 - cut, 1.0 / SMALLEST_PARTS) / (double)device_count;
}

void sharing_begin(struct sharing *sharing, const struct slice *slices, size_t count, double work,
                   double now_s)
{
    sharing->task_number++;
    sharing->task_work = work;
    sharing->slices = slices;
    sharing->slice_count = count;
    sharing->done_count = 0;
    memset(sharing->states, 0, sizeof sharing->states);
    for (size_t i = 0; i < sharing->device_count; i++) {
        struct sharer *device = &sharing->devices[i];
        device->idle_since_s = now_s;
        device->share = device->largest_work = 0;
    }
}

/* 0 until it has finished a slice. */
static double rate_of(const struct sharer *device)
{
    return device->busy_s > 0 && !device->is_gone ? device->work / device->busy_s : 0;
}

/* Even an empty slice takes some time. */
static double work_of(const struct sharing *sharing, int slice)
{
    return 1 + sharing->task_work * sharing->slices[slice].share;
}

/* The smallest slice that is no further on than this. */
static int smallest(const struct sharing *sharing, enum slice_state state)
{
    int slice = (int)sharing->slice_count - 1;
    while (slice > NO_SLICE && sharing->states[slice] > state)
        slice--;
    return slice;
}

/* What one device can expect of the rest. */
struct others {
    double work; /* in their hands, and open */
    double rate, best_rate;
};

static struct others others_than(const struct sharing *sharing, const struct sharer *self,
                                 double now_s)
{
    struct others others = {0};
    for (size_t i = 0; i < sharing->device_count; i++) {
        const struct sharer *device = &sharing->devices[i];
        if (device == self || (device->overdue_at_s > 0 && now_s > device->overdue_at_s))
            continue;
        others.work += rate_of(device) * fmax(device->free_at_s - now_s, 0);
        others.rate += rate_of(device);
        others.best_rate = fmax(others.best_rate, rate_of(device));
    }
    for (int slice = 0; slice < (int)sharing->slice_count; slice++)
        others.work += sharing->states[slice] == SLICE_OPEN ? work_of(sharing, slice) : 0;
    return others;
}

static int open_slice_for(const struct sharing *sharing, const struct sharer *device, double now_s)
{
    const struct others others = others_than(sharing, device, now_s);
    const double rate = rate_of(device);
    for (int slice = 0; rate > 0 && slice < (int)sharing->slice_count; slice++)
        if (sharing->states[slice] == SLICE_OPEN &&
            (rate >= others.best_rate ||
             work_of(sharing, slice) * (others.rate + rate) <= others.work * rate))
            return slice;

    const int last = smallest(sharing, SLICE_OPEN);
    const bool helps = last != NO_SLICE &&
                       (rate == 0 || work_of(sharing, last) * others.rate <= others.work * rate);
    return helps ? last : NO_SLICE;
}

/* The earliest that any device expects to finish the slice. */
static double promised_s(const struct sharing *sharing, int slice)
{
    double earliest_s = INFINITY;
    for (size_t i = 0; i < sharing->device_count; i++) {
        const struct sharer *device = &sharing->devices[i];
        if (device->free_at_s > 0 && device->task_number == sharing->task_number &&
            device->slice == slice)
            earliest_s = fmin(earliest_s, device->free_at_s);
    }
    return earliest_s;
}

int sharing_claim(struct sharing *sharing, size_t index, double now_s, double *retry_s)
{
    struct sharer *device = &sharing->devices[index];
    const double rate = rate_of(device);
    int slice = open_slice_for(sharing, device, now_s);
    const bool repeats = slice == NO_SLICE;
    if (repeats)
        slice = smallest(sharing, SLICE_TAKEN);
    *retry_s = INFINITY;
    if (slice == NO_SLICE)
        return NO_SLICE;
    const double expected_s = rate > 0 ? work_of(sharing, slice) / rate : 0;
    *retry_s = device->idle_since_s + expected_s;
    if (repeats && now_s < *retry_s && now_s + 2 * expected_s >= promised_s(sharing, slice))
        return NO_SLICE;

    sharing->states[slice] = SLICE_TAKEN;
    device->slice = slice;
    device->slice_work = work_of(sharing, slice);
    device->task_number = sharing->task_number;
    device->started_s = now_s;
    device->free_at_s = now_s + expected_s;
    device->overdue_at_s = now_s + 2 * expected_s;
    return slice;
}

/* Slices cost time of their own, so a small task or a weak helper is not worth them. */
static void judge_task(struct sharing *sharing, double now_s)
{
    const struct sharer *best = sharing->devices;
    for (size_t i = 0; i < sharing->device_count; i++) {
        const struct sharer *device = &sharing->devices[i];
        if (!device->is_gone && rate_of(device) == 0)
            return;
        best = device->share > best->share ? device : best;
    }
    sharing->losses = now_s - best->first_started_s >= best->alone_s ? sharing->losses + 1 : 0;
    if (sharing->losses == LOSSES_MAX) {
        sharing->alone_work = fmax(sharing->alone_work, sharing->task_work);
        sharing->losses = 0;
    }
}

bool sharing_finish(struct sharing *sharing, size_t index, double now_s)
{
    struct sharer *device = &sharing->devices[index];
    const double took_s = now_s - device->started_s;
    device->work = REMEMBERED * device->work + device->slice_work;
    device->busy_s = REMEMBERED * device->busy_s + took_s;
    sharing_ready(sharing, index, now_s);
    if (device->task_number != sharing->task_number || sharing->states[device->slice] == SLICE_DONE)
        return false;

    if (device->largest_work == 0)
        device->first_started_s = device->started_s;
    if (device->slice_work > device->largest_work) { /* and so the most like the whole */
        device->largest_work = device->slice_work;
        device->alone_s = took_s * sharing->task_work / device->slice_work;
    }
    device->share += sharing->slices[device->slice].share;
    sharing->states[device->slice] = SLICE_DONE;
    if (++sharing->done_count == sharing->slice_count && sharing->slice_count > 1)
        judge_task(sharing, now_s);
    return true;
}

void sharing_prepare(struct sharing *sharing, size_t index, double now_s)
{
    sharing->devices[index].overdue_at_s = now_s + PREPARING_S;
}

void sharing_ready(struct sharing *sharing, size_t index, double now_s)
{
    struct sharer *device = &sharing->devices[index];
    device->idle_since_s = now_s;
    device->free_at_s = device->overdue_at_s = 0;
}

void sharing_drop(struct sharing *sharing, size_t index)
{
    struct sharer *device = &sharing->devices[index];
    device->is_gone = true;
    if (device->task_number > 0 && device->task_number == sharing->task_number &&
        sharing->states[device->slice] == SLICE_TAKEN)
        sharing->states[device->slice] = SLICE_OPEN;
}

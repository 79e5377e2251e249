#include "library/sharing.h"

#include <math.h>
#include <string.h>

enum {
    SMALLEST_PARTS = 32, /* of a device's even share: finer slices lose more than they balance */
    LOSSES_MAX = 3,
    WARM_TASKS = 3,     /* a favourite has shown its speed after so many */
    VERDICT_TASKS = 16, /* led ones, before the first retrial. Each next comes four times as late */
    SLOWING_MAX = 4,    /* a part that is later than this counts as a stall, and not as its speed */
};

/* The others stop counting on a device that takes longer than this to get ready. */
static const double PREPARING_S = 1;
static const double DRIVER_START_S = 0.3; /* about what a GPU's takes */
static const double REMEMBERED = 0.75;    /* of a device's earlier parts, at each new one */
/* A device that has this much of the team's speed loses about the rest to sharing. */
static const double DOMINANT = 0.9;

/* Guided self-scheduling: each slice is an even share of what is left. */
double sharing_next_share(size_t device_count, double cut)
{
    return fmax(1 - cut, 1.0 / SMALLEST_PARTS) / (double)device_count;
}

/* 0 until it is known. */
static double rate_from(struct speed speed)
{
    return speed.busy_s > 0 ? speed.work / speed.busy_s : 0;
}

static double rate_of(const struct sharer *device)
{
    return device->is_gone ? 0 : rate_from(device->speed);
}

/* Of the team's speed, beside a favourite. Until that one's is known, they have all of it. */
static double helpers_share(const struct sharing *sharing)
{
    const double leader_rate = rate_from(sharing->leader_speed);
    double rate = 0;
    for (size_t i = 0; i < sharing->device_count; i++)
        rate += i == sharing->leader ? 0 : rate_of(&sharing->devices[i]);
    return leader_rate > 0 ? rate / (rate + leader_rate) : 1;
}

/* A favourite's first tasks may be cold, so against those the helpers must be that much stronger.
 */
static bool is_worth_loading_parts(const struct sharing *sharing)
{
    const double share = helpers_share(sharing);
    const double warmth = fmin((double)sharing->leader_tasks / WARM_TASKS, 1);
    return share * warmth > 1 - DOMINANT &&
           share * sharing->leader_speed.busy_s > sharing->loading_s;
}

static void forget_verdict(struct sharing *sharing)
{
    for (size_t i = 0; i < sharing->device_count; i++)
        sharing->devices[i].speed = (struct speed){0};
    sharing->alone_work = 0;
    sharing->led_tasks = 0;
    sharing->retrials++;
}

void sharing_plan(struct sharing *sharing, double work)
{
    if (sharing->has_favourite && is_worth_loading_parts(sharing))
        sharing->has_favourite = false;
    if (sharing->led_tasks >= ldexp(VERDICT_TASKS, 2 * sharing->retrials))
        forget_verdict(sharing);
    sharing->task_work = work;
    sharing->is_led = (sharing->has_favourite || work < sharing->alone_work) &&
                      !sharing->devices[sharing->leader].is_gone;
    sharing->led_tasks += sharing->is_led;
}

bool sharing_leads(const struct sharing *sharing, size_t index)
{
    return sharing->is_led && index == sharing->leader;
}

bool sharing_stands_by(const struct sharing *sharing, size_t index)
{
    const bool races = sharing->has_favourite && (rate_of(&sharing->devices[index]) == 0 ||
                                                  helpers_share(sharing) > 1 - DOMINANT);
    return sharing->is_led && index != sharing->leader && !races;
}

void sharing_begin(struct sharing *sharing, double now_s)
{
    sharing->task_number++;
    sharing->begun_at_s = now_s;
    sharing->is_running = true;
    sharing->parts_left = sharing->slice_count - 1;
    memset(sharing->states, 0, sizeof sharing->states);
    for (size_t i = 0; i < sharing->device_count; i++) {
        struct sharer *device = &sharing->devices[i];
        device->idle_since_s = now_s;
        device->share = device->largest_work = 0;
    }
}

/* Even an empty slice takes some time. */
static double work_of(const struct sharing *sharing, int slice)
{
    return 1 + sharing->task_work * sharing->slices[slice].share;
}

/* The smallest part that is no further on than this. */
static int smallest(const struct sharing *sharing, enum slice_state state)
{
    for (int slice = (int)sharing->slice_count - 1; slice > WHOLE; slice--)
        if (sharing->states[slice] <= state)
            return slice;
    return NO_SLICE;
}

static bool is_overdue(const struct sharer *device, double now_s)
{
    return device->overdue_at_s > 0 && now_s >= device->overdue_at_s;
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
        if (device == self || sharing_leads(sharing, i) || is_overdue(device, now_s))
            continue;
        others.work += rate_of(device) * fmax(device->free_at_s - now_s, 0);
        others.rate += rate_of(device);
        others.best_rate = fmax(others.best_rate, rate_of(device));
    }
    for (int slice = LARGEST_PART; slice < (int)sharing->slice_count; slice++)
        others.work += sharing->states[slice] == SLICE_OPEN ? work_of(sharing, slice) : 0;
    return others;
}

static int open_slice_for(const struct sharing *sharing, const struct sharer *device, double now_s)
{
    const struct others others = others_than(sharing, device, now_s);
    const double rate = rate_of(device);
    const double even_work = others.work * rate / (others.rate + rate); /* all would end at once */
    for (int slice = LARGEST_PART; rate > 0 && slice < (int)sharing->slice_count; slice++)
        if (sharing->states[slice] == SLICE_OPEN &&
            (rate >= others.best_rate || work_of(sharing, slice) <= even_work))
            return slice;

    const int last = smallest(sharing, SLICE_OPEN);
    if (last == NO_SLICE || rate == 0)
        return last;
    const bool beats_the_others = work_of(sharing, last) / rate <= others.work / others.rate;
    return beats_the_others ? last : NO_SLICE;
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

static int take(struct sharing *sharing, struct sharer *device, int slice, double rate,
                double now_s)
{
    const double expected_s = rate > 0 ? work_of(sharing, slice) / rate : 0;
    sharing->states[slice] = SLICE_TAKEN;
    device->slice = slice;
    device->slice_work = work_of(sharing, slice);
    device->task_number = sharing->task_number;
    device->started_s = now_s;
    device->free_at_s = now_s + expected_s;
    device->overdue_at_s = now_s + 2 * expected_s + (slice == WHOLE ? PREPARING_S : 0);
    return slice;
}

static int claim_part(struct sharing *sharing, struct sharer *device, double now_s, double *retry_s)
{
    const double rate = rate_of(device);
    int slice = open_slice_for(sharing, device, now_s);
    if (slice != NO_SLICE)
        return take(sharing, device, slice, rate, now_s);

    if ((slice = smallest(sharing, SLICE_TAKEN)) == NO_SLICE)
        return NO_SLICE;
    const double expected_s = rate > 0 ? work_of(sharing, slice) / rate : 0;
    *retry_s = device->idle_since_s + expected_s;
    const bool is_far_faster = now_s + 2 * expected_s < promised_s(sharing, slice);
    return is_far_faster || now_s >= *retry_s ? take(sharing, device, slice, rate, now_s)
                                              : NO_SLICE;
}

static bool awaits_start(const struct sharing *sharing, size_t index)
{
    const struct sharer *first = sharing->devices;
    const bool is_starting = !first->is_gone && rate_of(first) == 0 && sharing->leader_tasks == 0;
    const double rate = rate_of(&sharing->devices[index]);
    return is_starting && rate > 0 && sharing->starting_work / rate > DRIVER_START_S;
}

int sharing_claim(struct sharing *sharing, size_t index, double now_s, double *retry_s)
{
    struct sharer *device = &sharing->devices[index];
    const struct sharer *leader = &sharing->devices[sharing->leader];
    *retry_s = INFINITY;
    if (sharing_leads(sharing, index))
        return take(sharing, device, WHOLE, fmax(rate_from(sharing->leader_speed), rate_of(device)),
                    now_s);
    if (!(sharing_stands_by(sharing, index) || awaits_start(sharing, index)) ||
        is_overdue(leader, now_s))
        return claim_part(sharing, device, now_s, retry_s);
    /* A leader that is idle is about to take the task. */
    *retry_s = leader->overdue_at_s > 0 ? leader->overdue_at_s : now_s + PREPARING_S;
    return NO_SLICE;
}

/* A task says nothing if a device was missing from it. */
static void judge_sharing(struct sharing *sharing, double now_s)
{
    size_t index = 0;
    for (size_t i = 0; i < sharing->device_count; i++) {
        const struct sharer *device = &sharing->devices[i];
        if (!device->is_gone && (rate_of(device) == 0 || is_overdue(device, now_s)))
            return;
        index = device->share > sharing->devices[index].share ? i : index;
    }
    const struct sharer *best = &sharing->devices[index];
    const bool lost = best->share >= DOMINANT || now_s - sharing->begun_at_s >= best->alone_s;
    sharing->losses = lost ? sharing->losses + 1 : 0;
    if (sharing->losses < LOSSES_MAX)
        return;
    if (index != sharing->leader)
        sharing->leader_speed = (struct speed){0};
    sharing->leader = index;
    /* So tasks that grow are not each shared at a loss. */
    sharing->alone_work = 2 * sharing->task_work;
    sharing->losses = 0;
}

static void finish_part(struct sharing *sharing, struct sharer *device, double now_s, double took_s)
{
    if (device->slice_work > device->largest_work) { /* and so the most like the whole */
        device->largest_work = device->slice_work;
        device->alone_s = took_s * sharing->task_work / device->slice_work;
    }
    device->share += sharing->slices[device->slice].share;
    sharing->is_running = --sharing->parts_left > 0;
    if (!sharing->is_running && !sharing->is_led)
        judge_sharing(sharing, now_s);
}

static void finish_whole(struct sharing *sharing, size_t index)
{
    for (size_t i = 0; i < sharing->device_count; i++)
        sharing->devices[i].share = i == index;
    sharing->is_running = false;
}

static bool holds_wanted_slice(const struct sharing *sharing, const struct sharer *device)
{
    return sharing->is_running && device->task_number == sharing->task_number &&
           sharing->states[device->slice] != SLICE_DONE;
}

static void come_free(struct sharer *device, double now_s)
{
    device->idle_since_s = now_s;
    device->free_at_s = device->overdue_at_s = 0;
}

static void note_speed(struct sharing *sharing, struct sharer *device, double took_s)
{
    if (device->slice == WHOLE) {
        sharing->leader_speed.work += device->slice_work;
        sharing->leader_speed.busy_s += took_s;
        sharing->leader_tasks++;
        return;
    }
    if (rate_of(device) > 0)
        took_s = fmin(took_s, SLOWING_MAX * device->slice_work / rate_of(device));
    device->speed = (struct speed){REMEMBERED * device->speed.work + device->slice_work,
                                   REMEMBERED * device->speed.busy_s + took_s};
}

bool sharing_finish(struct sharing *sharing, size_t index, double now_s, double took_s)
{
    struct sharer *device = &sharing->devices[index];
    note_speed(sharing, device, took_s);
    come_free(device, now_s);
    if (!holds_wanted_slice(sharing, device))
        return false;
    sharing->states[device->slice] = SLICE_DONE;
    if (device->slice == WHOLE)
        finish_whole(sharing, index);
    else
        finish_part(sharing, device, now_s, took_s);
    return true;
}

void sharing_prepare(struct sharing *sharing, size_t index, double now_s)
{
    sharing->devices[index].started_s = now_s;
    sharing->devices[index].overdue_at_s = now_s + PREPARING_S;
}

void sharing_ready(struct sharing *sharing, size_t index, double now_s)
{
    if (sharing->is_running && sharing_leads(sharing, index))
        sharing->loading_s = now_s - sharing->devices[index].started_s;
    come_free(&sharing->devices[index], now_s);
}

void sharing_drop(struct sharing *sharing, size_t index)
{
    struct sharer *device = &sharing->devices[index];
    device->is_gone = true;
    if (holds_wanted_slice(sharing, device))
        sharing->states[device->slice] = SLICE_OPEN;
    if (index == sharing->leader)
        sharing->has_favourite = sharing->is_led = false;
}

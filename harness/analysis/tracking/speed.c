#include "harness/analysis/tracking/speed.h"

#include <math.h>
#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    FAST_SAMPLES = 3, /* fewer say next to nothing of their scatter */
    PROBED_SAMPLES = 9,
};

/* The standard deviation of log speed that is assumed where nothing shows it. */
static const double UNKNOWN_SCATTER = 0.05;

/* Waits are counted over all threads and a little beyond the run. Past this share of its time,
 * what is left is within their error, and says nothing of the run's own speed. */
static const double WAITING_SHARE_MAX = 0.9;

struct timing {
    double wall_s, waited_s, probe_s;
};

bool is_timed(const struct record *record)
{
    return record->status == STATUS_OK && record->rate.median > 0;
}

static struct speed speed_from_interval(struct interval rate)
{
    const double width = log(rate.high / rate.low);
    const double scatter = width > 0 ? width / 4 : UNKNOWN_SCATTER;
    return (struct speed){log(rate.median), scatter * scatter, NAN, NAN, NAN};
}

static int by_wall_time(const void *left, const void *right)
{
    const struct timing *a = left, *b = right;
    return COMPARE(a->wall_s, b->wall_s);
}

/* The median of one member of `count` timings, at most PROBED_SAMPLES. NAN if one lacks it. */
static double level_s(const struct timing *sorted, size_t count, size_t offset)
{
    double values[PROBED_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        values[i] = *(const double *)((const char *)&sorted[i] + offset);
        if (isnan(values[i]))
            return NAN;
    }
    return median_of(values, count);
}

/* The probe follows a sample, and by then the neighbours may have come or gone, so it is read from
 * several of the fastest. */
static double probe_level_s(const struct timing *sorted, size_t count)
{
    const size_t used = MIN(MAX(count / 3, FAST_SAMPLES), PROBED_SAMPLES);
    return level_s(sorted, used, offsetof(struct timing, probe_s));
}

/* With several threads, runs that took equally long can show very different waits. */
static double wait_level_s(const struct timing *sorted, size_t count)
{
    return level_s(sorted, MIN(count, FAST_SAMPLES), offsetof(struct timing, waited_s));
}

/* The fastest sample is trusted as far as the next ones agree with it: on a machine that was
 * seldom quiet they lie far apart. */
static struct speed speed_from_timings(double median_rate, const struct timing *timings,
                                       size_t count)
{
    const double median_s = (timings[(count - 1) / 2].wall_s + timings[count / 2].wall_s) / 2;
    const double scatter = log(timings[FAST_SAMPLES - 1].wall_s / timings[0].wall_s) / 2;
    return (struct speed){
        .log_rate = log(median_rate * median_s / timings[0].wall_s),
        .variance = scatter * scatter,
        .probe_s = probe_level_s(timings, count),
    };
}

static double sample_at(const struct samples *samples, size_t index, size_t count)
{
    return samples->count == count ? samples->values[index] : NAN;
}

bool speed_of(const struct record *record, struct speed *speed, struct error *error)
{
    const size_t total = record->wall_s.count;
    struct timing *timings = allocate(total, sizeof *timings, error);
    if (!timings)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < total; i++)
        if (record->wall_s.values[i] > 0)
            timings[count++] =
                (struct timing){record->wall_s.values[i], sample_at(&record->waited_s, i, total),
                                sample_at(&record->probe_s, i, total)};
    qsort(timings, count, sizeof *timings, by_wall_time);
    *speed = count < FAST_SAMPLES ? speed_from_interval(record->rate)
                                  : speed_from_timings(record->rate.median, timings, count);
    if (count > 0) {
        speed->wall_s = timings[0].wall_s;
        speed->waited_s = wait_level_s(timings, count);
    }
    free(timings);
    return true;
}

/* fmax turns the NAN of something that was not measured into no loss, or into no wait in a
 * run too short to watch. */
double speed_lost_to_contention(const struct speed *speed, const struct speed *other)
{
    const double extra_wait_s = speed->waited_s - fmax(other->waited_s, 0);
    const double waiting_share = fmax(extra_wait_s / speed->wall_s, 0);
    const double slower_core = fmax(log(speed->probe_s / other->probe_s), 0);
    return waiting_share > WAITING_SHARE_MAX ? INFINITY : slower_core - log1p(-waiting_share);
}

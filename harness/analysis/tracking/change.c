#include "harness/analysis/tracking/change.h"

#include <math.h>
#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

/* The timed records of one side of a comparison. */
struct side {
    struct speed *speeds;
    double *scratch; /* as many */
    size_t count;
};

/* A cost is weighed as a speed is, but no contention excuses it. */
static struct speed reading_of(enum metric metric, const struct record *record)
{
    const struct cost *cost = metric_cost(metric);
    return (struct speed){log(fmax(metric_value(metric, record), cost->floor)),
                          cost->scatter * cost->scatter, NAN, NAN, NAN};
}

/* `side` starts zeroed, and must be freed even after a failure. */
static bool side_read(struct side *side, const struct tracked_configuration *configuration,
                      enum metric metric, struct error *error)
{
    side->speeds = allocate(configuration->record_count, sizeof *side->speeds, error);
    side->scratch = allocate(configuration->record_count, sizeof *side->scratch, error);
    bool read = side->speeds && side->scratch;
    for (size_t i = 0; read && i < configuration->record_count; i++) {
        const struct record *record = configuration->records[i];
        if (!is_timed(record) || isnan(metric_value(metric, record)))
            continue;
        if (metric == METRIC_RATE)
            read = speed_of(record, &side->speeds[side->count++], error);
        else
            side->speeds[side->count++] = reading_of(metric, record);
    }
    return read;
}

static void side_free(struct side *side)
{
    free(side->speeds);
    free(side->scratch);
}

/* Several runs show the noise between runs; one shows only the noise within it. The conditions are
 * those of the run whose speed is the most typical. */
static struct speed side_speed(const struct side *side)
{
    double within = 0;
    for (size_t i = 0; i < side->count; i++) {
        side->scratch[i] = side->speeds[i].log_rate;
        within += side->speeds[i].variance / pow((double)side->count, 2);
    }
    const struct trimmed_mean runs = trimmed_mean(side->scratch, side->count);
    struct speed speed = side->speeds[0];
    for (size_t i = 1; i < side->count; i++)
        if (fabs(side->speeds[i].log_rate - runs.mean) < fabs(speed.log_rate - runs.mean))
            speed = side->speeds[i];
    speed.log_rate = runs.mean;
    speed.variance = fmax(within, pow(runs.standard_error, 2));
    return speed;
}

/* The margins lie below and above the logarithm of the ratio of the speeds. */
static struct change change_of(double base_log_rate, double log_ratio, double below, double above)
{
    return (struct change){exp(base_log_rate), exp(base_log_rate + log_ratio), expm1(log_ratio),
                           expm1(log_ratio - below), expm1(log_ratio + above)};
}

bool change_between_runs(const struct tracked_configuration *base,
                         const struct tracked_configuration *new, enum metric metric, double drift,
                         double risk, struct change *change, struct error *error)
{
    struct side before = {0}, after = {0};
    const bool read =
        side_read(&before, base, metric, error) && side_read(&after, new, metric, error);
    if (read) {
        const struct speed from = side_speed(&before), to = side_speed(&after);
        const double margin =
            normal_critical(risk) * sqrt(from.variance + to.variance + 2 * drift * drift);
        *change = change_of(from.log_rate, to.log_rate - from.log_rate,
                            margin + speed_lost_to_contention(&from, &to),
                            margin + speed_lost_to_contention(&to, &from));
    }
    side_free(&before);
    side_free(&after);
    return read;
}

bool change_within_pairs(const struct tracked_configuration *base,
                         const struct tracked_configuration *new, enum metric metric, double risk,
                         struct change *change, struct error *error)
{
    struct side before = {0}, after = {0};
    const bool read =
        side_read(&before, base, metric, error) && side_read(&after, new, metric, error);
    if (read) {
        const size_t pair_count = MIN(before.count, after.count);
        for (size_t i = 0; i < pair_count; i++)
            after.scratch[i] = after.speeds[i].log_rate - before.speeds[i].log_rate;
        const struct trimmed_mean ratio = trimmed_mean(after.scratch, pair_count);
        const double margin =
            ratio.degrees ? student_critical(risk, ratio.degrees) * ratio.standard_error : INFINITY;
        *change = change_of(side_speed(&before).log_rate, ratio.mean, margin, margin);
    }
    side_free(&before);
    side_free(&after);
    return read;
}

#include "harness/analysis/tracking/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/statistics.h"

enum {
    /* A level is fixed by its first points, so that a slow creep ends as a step too. */
    LEVEL_POINTS = 20,
    AHEAD_POINTS = 2 * LASTING_POINTS - 1,
};

/* For normal noise: the median distance between neighbours, and the standard error of a median
 * against a mean's, in standard deviations. */
static const double NEIGHBOUR_DISTANCE = 0.954, MEDIAN_ERROR = 1.253;

/* The standard deviation of the noise, from neighbours, few of which a step or a spike parts. */
static bool measure_noise(const double *values, size_t count, double *noise, struct error *error)
{
    double *distances = allocate(count, sizeof *distances, error);
    if (!distances)
        return false;
    for (size_t i = 1; i < count; i++)
        distances[i - 1] = fabs(values[i] - values[i - 1]);
    *noise = median_of(distances, count - 1) / NEIGHBOUR_DISTANCE;
    free(distances);
    return true;
}

static double level_of(const double *values, size_t count)
{
    double copy[LEVEL_POINTS];
    return median_of(memcpy(copy, values, count * sizeof *values), count);
}

/* Whether each of the first points has come more than half of the way. */
static bool has_moved(const double *values, struct step step)
{
    for (size_t i = step.start; i < step.start + LASTING_POINTS; i++)
        if (fabs(values[i] - step.after) >= fabs(values[i] - step.before))
            return false;
    return true;
}

bool steps_find(const double *values, size_t count, struct step_rules rules, struct step *steps,
                size_t *step_count, struct error *error)
{
    double noise;
    *step_count = 0;
    if (count <= LASTING_POINTS)
        return true;
    if (!measure_noise(values, count, &noise, error))
        return false;
    const double point_margin = normal_critical(rules.risk / 2) * MEDIAN_ERROR * noise;

    for (size_t level_start = 0, at = 1; at + LASTING_POINTS <= count; at++) {
        const size_t behind = MIN(at - level_start, LEVEL_POINTS);
        const size_t ahead = MIN(count - at, AHEAD_POINTS);
        const struct step step = {at, level_of(values + level_start, behind),
                                  level_of(values + at, ahead)};
        const double shift = step.after - step.before;
        if (fabs(expm1(shift)) <= rules.threshold || !has_moved(values, step) ||
            fabs(shift) <= point_margin * sqrt(1.0 / (double)behind + 1.0 / (double)ahead))
            continue;
        if (behind > 1) /* a lone first point is no level to have left */
            steps[(*step_count)++] = step;
        level_start = at;
        at += LASTING_POINTS - 1;
    }
    return true;
}

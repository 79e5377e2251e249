#include "support/statistics.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "support/basics.h"

static int by_value(const void *a, const void *b)
{
    const double left = *(const double *)a, right = *(const double *)b;
    return COMPARE(left, right);
}

double median_of(double *values, size_t count)
{
    if (count == 0)
        return NAN;
    qsort(values, count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* How many values can be dropped from each end, leaving at most a 2.5% chance that the true median
 * lies beyond that end. The number of values below it is binomial; the terms are kept as
 * logarithms because 2^-count underflows. */
static size_t droppable_count(size_t count)
{
    double log_term = -(double)count * M_LN2, tail = exp(log_term);
    for (size_t dropped = 0;; dropped++) {
        log_term += log((double)(count - dropped) / (double)(dropped + 1));
        tail += exp(log_term);
        if (tail > 0.025)
            return dropped;
    }
}

struct interval median_interval(double *values, size_t count)
{
    if (count == 0)
        return (struct interval){NAN, NAN, NAN};
    const double median = median_of(values, count);
    const size_t dropped = droppable_count(count);
    return (struct interval){median, values[dropped], values[count - 1 - dropped]};
}

struct interval rate_interval(struct interval seconds, double work)
{
    return (struct interval){work / seconds.median, work / seconds.high, work / seconds.low};
}

struct trimmed_mean trimmed_mean(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
    const size_t cut = count / 5, kept = count - 2 * cut;
    const double lowest = values[cut], highest = values[count - 1 - cut];
    double sum = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += values[i];

    /* The error comes from all the values, with those that were cut moved in to the nearest kept.
     */
    const double clamped_mean = (sum + (double)cut * (lowest + highest)) / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(fmax(values[i], lowest), highest) - clamped_mean, 2);
    const double error = kept > 1 ? sqrt(squares / (double)(kept * (kept - 1))) : 0;
    return (struct trimmed_mean){sum / (double)kept, error, kept - 1};
}

/* The chance of exceeding `value`; no degrees of freedom stands for the normal distribution. With
 * whole degrees, Student's distribution is a finite series in the cosine of an angle. */
static double upper_tail(double value, size_t degrees)
{
    if (degrees == 0)
        return erfc(value / M_SQRT2) / 2;
    const double angle = atan(value / sqrt((double)degrees)), cosine = cos(angle);
    const bool is_odd = degrees % 2;
    double term = is_odd ? cosine : 1, series = 0;
    for (size_t power = is_odd; power + 2 <= degrees; power += 2) {
        series += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    const double inside = is_odd ? (angle + sin(angle) * series) * M_2_PI : sin(angle) * series;
    return (1 - inside) / 2;
}

/* Bisects on the value's arctangent, which is bounded where the value is not. */
static double critical_value(double risk, size_t degrees)
{
    double low = 0, high = M_PI_2;
    while (high - low > 1e-12) {
        const double middle = (low + high) / 2;
        if (upper_tail(tan(middle), degrees) > risk)
            low = middle;
        else
            high = middle;
    }
    return tan(high);
}

double normal_critical(double risk)
{
    return critical_value(risk, 0);
}

double student_critical(double risk, size_t degrees)
{
    return critical_value(risk, degrees);
}

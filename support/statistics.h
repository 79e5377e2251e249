/* Summaries of repeated measurements. Timings are skewed and have outliers, so these give
 * the extremes no weight. */
#pragma once

#include <stddef.h>

/* A median with its 95% confidence interval. */
struct interval {
    double median, low, high;
};

enum {
    CONFIDENT_SAMPLES_MIN = 6 /* the fewest whose range holds the median 95% of the time */
};

/* These sort `values`, none of which may be NAN, and give NAN if there are none. */
double median_of(double *values, size_t count);

/* The interval runs between two of the values. With fewer than CONFIDENT_SAMPLES_MIN it is their
 * range, and less sure than 95%. */
struct interval median_interval(double *values, size_t count);

/* The rate of `work` that took `seconds`. */
struct interval rate_interval(struct interval seconds, double work);

/* The mean without the lowest and the highest fifth (Tukey and McLaughlin's). */
struct trimmed_mean {
    double mean;
    double standard_error; /* 0 for a single value */
    size_t degrees;        /* of freedom, for `student_critical` */
};

/* Sorts `values`, of which there is at least one. */
struct trimmed_mean trimmed_mean(double *values, size_t count);

/* The value that a standard normal variable, or Student's t, exceeds with a chance of `risk`, which
 * is at most one half. */
double normal_critical(double risk);
double student_critical(double risk, size_t degrees);

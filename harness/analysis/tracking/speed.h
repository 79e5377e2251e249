/* What a record says of its configuration's speed, and of the conditions that it met. */
#pragma once

#include "harness/results/results.h"

/* From the record's fastest samples. Other work on a machine only ever adds time, so these repeat
 * from run to run far better than the median does. Speeds are kept as logarithms, in which noise
 * is about the same at any speed. */
struct speed {
    double log_rate;
    double variance; /* of log_rate, as far as the samples show it */
    /* The same samples' times, as in the record. NAN where it lacks them. */
    double wall_s, waited_s, probe_s;
};

/* Whether a record has a speed. */
bool is_timed(const struct record *record);

bool speed_of(const struct record *record, struct speed *speed, struct error *error);

/* By how much, at most, a busier machine can have lowered `speed`'s logarithm against `other`'s.
 * INFINITY if it can explain any slowdown. */
double speed_lost_to_contention(const struct speed *speed, const struct speed *other);

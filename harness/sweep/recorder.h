/* Turns what was measured into a record. Whatever stays null gets its reason in `unmeasured`. */
#pragma once

#include "harness/measure/trial.h"
#include "harness/sweep/plan.h"

/* Appends the record of a trial that is over, to the last run. */
bool record_trial(struct results *results, const struct plan *plan,
                  const struct configuration *configuration, const struct trial *trial,
                  struct error *error);

/* Each adds one more measurement to an ok record or, given a reason, says why there is none. */
void record_counters(struct record *record, const struct counter_values *values,
                     bool is_accelerator, const char *reason);
void record_power(struct record *record, double watts, const char *reason);
void record_ceiling(struct record *record, double rate, const char *reason);

/* Gives an ok record another status, and takes its speed away. */
bool record_retract(struct record *record, enum status status, const char *reason,
                    struct error *error);

/* Adds to a skipped record what came of a trial on a part of its task: a figure that is marked as
 * such, or the failure. */
bool record_part(struct record *record, const struct trial *part, struct error *error);

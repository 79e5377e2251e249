/* Two sets of results, matched configuration by configuration and judged. */
#pragma once

#include "harness/analysis/tracking/change.h"

/* Worst first. */
enum verdict {
    VERDICT_ANSWER_CHANGED,
    VERDICT_FAILS, /* and did not fail in the base */
    VERDICT_SLOWER,
    VERDICT_COSTLIER,
    VERDICT_CHEAPER,
    VERDICT_FASTER,
    VERDICT_NOISY,
    VERDICT_SAME,
    VERDICT_MISSING, /* ran in the base, and is now absent or skipped through no fault */
    VERDICT_ADDED,   /* runs, and did not in the base */
    VERDICT_NOT_RUN, /* on either side */
    VERDICT_COUNT
};

static inline bool has_change(enum verdict verdict)
{
    return verdict >= VERDICT_SLOWER && verdict <= VERDICT_SAME;
}

struct comparison_rules {
    bool follows[METRIC_COUNT];
    double thresholds[METRIC_COUNT]; /* the smallest changes that count, as fractions */
    double drift;                    /* of the rate; see `change_between_runs` */
    bool is_paired;                  /* the runs alternated, so drift does not apply */
    bool fails_on_missing;
};

static inline bool is_regression(enum verdict verdict, const struct comparison_rules *rules)
{
    return verdict <= VERDICT_COSTLIER || (verdict == VERDICT_MISSING && rules->fails_on_missing);
}

/* A configuration that ran on both sides has one for each metric that is followed. */
struct difference {
    const struct tracked_configuration *base, *new; /* one may be NULL */
    const struct record *witness;                   /* one that shows a failure, if any */
    const char *unavailable; /* the reason, if it fails for want of its driver */
    enum verdict verdict;
    enum metric metric;
    struct change change; /* if `has_change` */
};

/* Its change, turned so that a loss is below 0 whatever the metric. */
struct change difference_gain(const struct difference *difference);

static inline const struct identity *difference_identity(const struct difference *difference)
{
    return &(difference->new ? difference->new : difference->base)->identity;
}

/* Points into the results that it was made from. */
struct comparison {
    struct comparison_rules rules;
    const struct workload *workload; /* these two are those that the new records share */
    const char *unit;
    struct configurations base, new;
    struct difference *differences; /* by device, backend and task */
    size_t count;
    size_t tally[VERDICT_COUNT];
};

/* Having nothing to compare is an error. `comparison` must be freed even after a failure. */
bool comparison_make(struct comparison *comparison, const struct results *base,
                     const struct results *new, struct comparison_rules rules, struct error *error);
void comparison_free(struct comparison *comparison);

bool comparison_has_regression(const struct comparison *comparison);

/* Fills `differences` with the pairs of configurations, and with those that have no partner. */
bool comparison_match(struct comparison *comparison, struct error *error);

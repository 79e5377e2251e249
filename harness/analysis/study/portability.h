/* How well each backend does across a dataset's devices, after Pennycook, Sewall and Lee. */
#pragma once

#include "harness/analysis/study/totals.h"

enum efficiency_kind {
    EFFICIENCY_APPLICATION,   /* against the fastest backend on the device, task by task */
    EFFICIENCY_ARCHITECTURAL, /* against the ceiling, at each task's thread count */
    EFFICIENCY_KINDS
};

struct efficiency {
    /* 0 if the backend cannot run there; NAN if it, or its ceiling, was not measured. */
    double of[EFFICIENCY_KINDS];
    const struct series *series; /* NULL if nothing was measured */
    struct total total;
    double ceiling_rate; /* the total that its tasks would have at their ceilings, or NAN */
    const struct record *reduced; /* set if `of` rests on a part of this record's task */
    /* At most one of these is set, to a few words or a status. */
    const char *why_zero;    /* it cannot run there */
    const char *why_missing; /* it was not measured there, which says nothing of whether it can */
};

/* Over the tasks that the series measured. One that it tried and could finish at no setting
 * means that it cannot run there; one that was skipped for time does not. */
struct efficiency series_efficiency(const struct series *series, const struct platform *platform,
                                    const struct dataset *dataset);

/* Of the series' skipped records, the one that was fastest on a part of its task; or NULL. */
const struct entry *series_reduced(const struct series *series);

/* Its rate and the share of its task that gave it, in words. */
struct phrase describe_reduced(const struct record *record);

struct portability {
    const struct platform *
        *platforms; /* the set: those on which anything, or a part of it, was measured */
    size_t platform_count;
    struct backend_portability {
        const struct implementation *example; /* for the backend's name and colour */
        struct efficiency *efficiencies;      /* on each platform, through its best driver */
        size_t missing_count, zero_count, reduced_count; /* among those */
        double metric[EFFICIENCY_KINDS]; /* over the platforms that are not missing */
    } * backends;
    size_t backend_count;
};

/* Must be freed even after a failure. */
bool portability_measure(struct portability *portability, const struct dataset *dataset,
                         struct error *error);
void portability_free(struct portability *portability);

/* The steps of study_build(), in their order. Each leaves the entries sorted in its own way. */
#pragma once

#include <string.h>

#include "harness/analysis/study/study.h"
#include "support/basics.h"

/* Sets each entry's device, and drops the entries of devices that are not wanted. */
bool arrange_devices(struct study *study, const char *const *wanted, size_t wanted_count,
                     struct error *error);

/* Sets each entry's implementation. */
bool arrange_implementations(struct study *study, struct error *error);

/* Sets each entry's dataset and task. */
bool arrange_datasets(struct study *study, struct error *error);

/* Lists the conflicts. */
bool arrange_conflicts(struct study *study, struct error *error);

static inline int compare_texts(const char *a, const char *b)
{
    return strverscmp(or_empty(a), or_empty(b));
}

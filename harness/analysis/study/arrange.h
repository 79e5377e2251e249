/* The steps of study_build(), in their order. Each leaves the entries sorted in its own way. */
#pragma once

#include <string.h>

#include "harness/analysis/study/study.h"
#include "support/basics.h"

/* Sets each entry's device. */
bool arrange_devices(struct study *study, const struct study_options *options, struct error *error);
void arrange_device_names(struct study *study);

/* Drops the entries of devices that are not wanted; none wants all. */
bool select_devices(struct study *study, const struct text_list *wanted, struct error *error);

/* Sets each entry's implementation. */
bool arrange_implementations(struct study *study, struct error *error);

/* Sets each entry's dataset and task. */
bool arrange_datasets(struct study *study, struct error *error);

/* Lists the conflicts. */
bool arrange_conflicts(struct study *study, struct error *error);

/* Drops the entries of backends and kernels that are not wanted. */
bool select_implementations(struct study *study, const struct study_options *options,
                            struct error *error);

/* Whether the entry is one of those that the user means by this, as docs/vendors.md explains. */
bool entry_matches(const struct entry *entry, const char *which);
bool fail_no_device(const struct study *study, const char *which, struct error *error);

static inline int compare_texts(const char *a, const char *b)
{
    return strverscmp(or_empty(a), or_empty(b));
}

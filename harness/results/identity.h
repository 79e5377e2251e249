/* What makes two records the same device, and the same settings. */
#pragma once

#include "harness/results/results.h"

/* Like strcmp. A device is its name and its ordinal: ids differ between the machines of a CI pool,
 * and between the shards of a plan. (Which hardware it was is for analysis/study/devices.c.) */
int device_order(const struct record *a, const struct record *b);

/* "NVIDIA H100", and for the next "NVIDIA H100 #2". */
struct device_title {
    char text[512];
};
struct device_title device_title(const struct record *record);
struct device_title device_title_as(const char *name, const struct record *record);

/* Whether the same backend ran both on the same device. */
bool same_backend_and_device(const struct record *a, const struct record *b);

/* Settings are compared with `settings_order`, in one of two views. */
struct settings settings_used(const struct record *record);
/* With "auto" and 0 for what the solver chose, since that may change from task to task and from
 * commit to commit. It has no instruction set and no exchange. */
struct settings settings_requested(const struct record *record);

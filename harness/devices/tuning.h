/* A tuning file: the best settings for each device, problem and range of sizes. */
#pragma once

#include <cjson/cJSON.h>

#include "harness/devices/target.h"
#include "workloads/words.h"

enum {
    TUNING_VERSION = 2 /* version 1 holds only the default workload */
};

/* Zeroed, it holds no settings. */
struct tuning {
    cJSON *document;
    const char *path;
};

bool tuning_read(struct tuning *tuning, const char *path, struct error *error);
void tuning_free(struct tuning *tuning);

/* Says on standard error if the file was made for another device or driver than this. */
void tuning_check_target(const struct tuning *tuning, const struct target *target);

/* Sets the kernel and the tunables. Returns false, and leaves them, if the file has no settings
 * that this target can run. */
bool tuning_apply(const struct tuning *tuning, const struct target *target, const struct task *task,
                  struct settings *settings);

/* The key of the largest size that a range covers: "max_size", or the workload's own name for it.
 */
struct phrase tuning_limit_key(const struct workload *workload);

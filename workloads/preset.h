/* A preset: a JSON file with values for the options of workloads, and of a sweep over them. */
#pragma once

#include <cjson/cJSON.h>
#include <limits.h>

#include "support/options.h"

enum {
    PRESET_VERSION = 2 /* version 1 holds only the default workload */
};

struct preset {
    char name[PATH_MAX]; /* a built-in's name, or the path */
    cJSON *document;     /* owns the texts that options are given */
};

/* Loads a built-in preset or a file, and checks its outline. On failure nothing is left to free. */
bool preset_load(struct preset *preset, const char *name_or_path, struct error *error);
void preset_free(struct preset *preset);

/* Options, and the struct that they fill. */
struct preset_target {
    const struct option_group *groups; /* may be NULL */
    void *options;                     /* NULL ends a list */
    enum {
        KEYS_ALL,
        KEYS_WITH_FLAGS,
        KEYS_WITHOUT_FLAGS,
    } keys;
};

/* Checks a section, which may be NULL, and stores those of its values that no flag displaces.
 * Applying a section again gives the same values. */
bool preset_apply(const struct preset *preset, cJSON *section, const struct preset_target *targets,
                  const struct given_flags *given, struct error *error);

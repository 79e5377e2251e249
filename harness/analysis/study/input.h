/* What `plot` and `report` have in common: they read result files and select from them. */
#pragma once

#include "harness/analysis/study/study.h"
#include "support/options.h"

struct study_options {
    struct text_list devices;
    struct text_list workloads; /* names and numbers */
};

extern const struct option_spec study_option_specs[];

struct study_input {
    struct results results;
    char *gaps; /* from shards_describe_gaps() */
    struct study study;
    const struct dataset *shown[LIST_MAX]; /* at least one */
    size_t shown_count;
};

/* Must be freed even after a failure. */
bool study_input_read(struct study_input *input, char *const *paths, size_t path_count,
                      const struct study_options *options, struct error *error);
void study_input_free(struct study_input *input);

/* What `plot`, `report` and `export` share: they read result files and select from them. */
#pragma once

#include "harness/analysis/study/study.h"

/* Both fill a `struct study_options`. */
extern const struct option_spec study_option_specs[], study_device_specs[];

// clang-format off
#define STUDY_OPTION_GROUPS(options_offset)                                                        \
    {"Selection", study_option_specs, .offset = (options_offset)},                                 \
    {"Which device is which; WHICH is as for --device", study_device_specs,                        \
     .offset = (options_offset)}
// clang-format on

struct study_input {
    struct results results;
    char *gaps; /* from shards_describe_gaps() */
    struct study study;
    const struct dataset *shown[LIST_MAX]; /* at least one, if there are records */
    size_t shown_count;
    bool shows_all; /* even those that `shown` has no room for */
};

/* Must be freed even after a failure. */
bool study_input_read(struct study_input *input, char *const *paths, size_t path_count,
                      const struct study_options *options, struct error *error);

/* The same where files without records are no error, and every dataset is wanted by default. */
bool study_input_read_all(struct study_input *input, char *const *paths, size_t path_count,
                          const struct study_options *options, struct error *error);

bool study_input_shows(const struct study_input *input, const struct dataset *dataset);

/* Gives the selected records, replaced ones too, in the files' order. The view borrows
 * all but its array of records, which the caller frees. */
bool study_input_view(const struct study_input *input, struct results *view, struct error *error);

void study_input_free(struct study_input *input);

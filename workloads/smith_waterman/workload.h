/* Smith-Waterman as a workload. An input's data is a `struct search`, a task is one of its queries,
 * and the answer is a score for each subject, in database order. With both strands, as many spare
 * words follow it. */
#pragma once

#include "workloads/smith_waterman/search.h"
#include "workloads/workload.h"

extern const struct workload smith_waterman_workload;

enum {
    TALLY_RESCORED /* subjects that overflowed narrow lanes */
};

/* What the user did not give is NULL, empty, or as in `search_defaults`. */
struct search_options {
    struct text_list query_paths, database_paths;
    const char *alphabet, *dots;
    struct number_list query_lengths;
    long database_size;
    struct number_list smaller_database_sizes; /* run first, for devices that are slow */
    const char *matrix;
    long match, mismatch;
    long gap_open, gap_extend;
    bool both_strands;
};

/* Appends an input that owns the search, whether or not this succeeds. Its tasks are left zeroed.
 */
struct input *search_add_input(struct input **inputs, struct search *search, size_t task_count,
                               struct error *error);

void search_fill_task(struct task *task, const struct search *search, size_t query);

/* options.c */
extern const struct option_group search_option_groups[];
extern const struct search_options search_defaults;

/* The spec borrows from both. `study_lengths` is room for the default queries' lengths. */
bool search_spec_of(const struct problem_options *common, const struct search_options *options,
                    struct number_list *study_lengths, struct search_spec *spec,
                    struct error *error);

/* verify.c */
bool search_verify(struct audit *audit, struct error *error);
bool search_verify_subjects(struct audit *audit, size_t first, size_t end, struct error *error);

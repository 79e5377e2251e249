/* Runs two swbench binaries in alternation, so that whatever else the machine does befalls both. */
#pragma once

#include "harness/analysis/tracking/comparison.h"

struct paired_setup {
    char *programs[2]; /* the base's, then the new one */
    char **run_words;  /* options for their `run` command */
    int run_word_count;
    long rounds_max;
    struct comparison_rules rules;
};

/* Appends each program's runs to its `results` until the comparison is clear or the rounds are
 * spent. */
bool paired_measure(const struct paired_setup *setup, struct results results[2],
                    struct error *error);

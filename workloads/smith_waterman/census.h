/* Tells protein from DNA by a file's first letters. Either would score without complaint under the
 * other's matrix, and the scores would mean nothing. */
#pragma once

#include <stddef.h>

#include "workloads/smith_waterman/scoring.h"

/* Starts zeroed. */
struct census {
    size_t counts['Z' - 'A' + 1];
    size_t total;
};

/* Counts a sequence line's letters. True once: when enough of them have just been seen. */
bool census_add(struct census *census, const char *line);

/* Fails, naming the file, if the letters are plainly of the other kind than the scoring. */
bool census_check(const struct census *census, const struct scoring *scoring, const char *file_name,
                  struct error *error);

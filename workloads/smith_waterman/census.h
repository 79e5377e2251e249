/* Tells protein from DNA by a file's first letters. Either would score without complaint under the
 * other's matrix, and the scores would mean nothing. */
#pragma once

#include <stdio.h>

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

/* Warns if they are more likely of the other kind. */
void census_warn(const struct census *census, const struct scoring *scoring, const char *file_name,
                 FILE *warnings);

/* For sequences that are said to be DNA: warns if they are plainly protein. */
void census_warn_of_protein(const struct census *census, const char *file_name, FILE *warnings);

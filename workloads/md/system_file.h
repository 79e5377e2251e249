/* Systems in files: LAMMPS's data files of the style `atomic`, and extended XYZ. */
#pragma once

#include <stdio.h>

#include "support/lines.h"
#include "workloads/md/system.h"

/* Reads either format, plain or gzip, into a zeroed system, which must be freed even after a
 * failure. What the model lacks, such as a tilted box or a second species, is refused by name. */
bool system_read(struct system *system, const char *path, struct error *error);

/* The system must have velocities. `remark` is more pairs of KEY=VALUE. */
void system_print_xyz(FILE *file, const struct system *system, const char *remark);
void system_print_lammps(FILE *file, const struct system *system);

/* The rest is for the readers. */

enum {
    WORDS_MAX = 256
};

struct words {
    char *items[WORDS_MAX];
    size_t count; /* which may be more than are kept */
};

/* Cuts the text at blanks. */
void words_split(struct words *words, char *text);

/* These fail on the current line. A real is finite. */
bool word_to_integer(const struct lines *lines, const char *word, int64_t *value,
                     struct error *error);
bool words_to_reals(const struct lines *lines, char *const *words, size_t count, double *values,
                    struct error *error);
bool system_take_count(struct system *system, const struct lines *lines, const char *word,
                       struct error *error);
bool system_take_species(struct system *system, const struct lines *lines, const char *species,
                         struct error *error);
bool check_mass(const struct lines *lines, char *word, struct error *error);

/* Both start on the file's first line, and leave positions in `places`. */
bool lammps_read(struct system *system, struct lines *lines, struct error *error);
bool xyz_read(struct system *system, struct lines *lines, struct error *error);

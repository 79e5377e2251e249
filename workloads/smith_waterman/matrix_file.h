/* Substitution matrices as NCBI, EMBOSS and FASTA36 write them: comments, a line of letters, and a
 * row of whole numbers for each letter, with or without that letter in front. Or as a
 * spreadsheet saves the same table. */
#pragma once

#include "support/lines.h"
#include "workloads/smith_waterman/scoring.h"

/* Fills in `letters`, `letter_count` and `matrix`, in the order of the file's columns. */
bool matrix_file_read(struct scoring *table, struct lines *lines, struct error *error);

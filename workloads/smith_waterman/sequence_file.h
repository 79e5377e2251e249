/* FASTA and FASTQ files, as people have them. docs/workloads.md lists what is accepted. */
#pragma once

#include <stdio.h>

#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

/* Appends a plain or gzip file's records to `set`, each named by its header's first word. The path
 * "-" is standard input. Protein is refused under a DNA scoring, and DNA under a protein one.
 * The caller frees the set, also after a failure. */
bool sequence_file_read(struct sequence_set *set, const char *path, const struct scoring *scoring,
                        struct error *error);

/* Writes FASTA. The caller checks the stream for errors. */
void sequence_file_write(const struct sequence_set *set, FILE *file, const struct scoring *scoring);

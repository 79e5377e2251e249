/* FASTA and FASTQ files, as people have them. docs/workloads.md lists what is accepted. */
#pragma once

#include <stdio.h>

#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

/* What a file cannot say of itself. Zeroed, it has everything guessed, in silence. */
struct reading {
    enum stated_alphabet {
        ALPHABET_UNSAID, /* a file that is plainly not of the scoring's is refused */
        ALPHABET_PROTEIN,
        ALPHABET_DNA,
    } alphabet;
    enum dots {
        DOTS_UNSAID, /* as gaps, with a warning */
        DOTS_GAP,
        DOTS_STOP,
        DOTS_UNKNOWN,
    } dots;
    FILE *warnings; /* gets a line for each doubtful guess; may be NULL */
    /* Gets each FASTQ record's qualities as they are written, at that record's index; may be NULL.
     */
    struct sequence_set *qualities;
};

/* Appends a plain or gzip file's records to `set`, each named by its header's first word. The path
 * "-" is standard input. The caller frees the set, also after a failure. */
bool sequence_file_read(struct sequence_set *set, const char *path, const struct scoring *scoring,
                        struct reading reading, struct error *error);

/* Appends one sequence of nothing but letters and '*'. The caller frees the set, also after a
 * failure. */
bool sequence_text_read(struct sequence_set *set, const char *name, const char *text,
                        const struct scoring *scoring, struct error *error);

/* Writes FASTA. The caller checks the stream for errors. */
void sequence_file_write(const struct sequence_set *set, FILE *file, const struct scoring *scoring);

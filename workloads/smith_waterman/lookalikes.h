/* Text that a FASTA reader would take for something else: residues that pass for a title, and web
 * pages and PIR descriptions that pass for residues. */
#pragma once

#include "support/lines.h"

/* What stands above a file's first header. Starts zeroed. */
struct title {
    size_t line_count, first_line;
    size_t suspect_line; /* the first that may be a sequence, or 0 */
    char suspect[24];    /* its start */
};

/* Takes the current line. Fails if that is plainly no title. */
bool title_add(struct title *title, const struct lines *lines, struct error *error);

/* At the first header: fails if skipping the title may lose a sequence. */
bool title_check(const struct title *title, const char *file_name, struct error *error);

/* A PIR record has a header such as ">P1;name", a line of description, and residues that end in
 * '*'. A FASTA name may start in the same way, so the lines below it decide. */
struct pir_signs {
    size_t header_line; /* 0 unless the header may be PIR's */
    bool has_annotation, has_long_first_line, ends_in_star;
};

/* These take the current line: a header, and then each of its record's that holds data. */
struct pir_signs pir_start(const struct lines *lines);
bool pir_add(struct pir_signs *signs, const struct lines *lines, struct error *error);

/* After the record's last line. */
bool pir_check(const struct pir_signs *signs, const char *file_name, struct error *error);

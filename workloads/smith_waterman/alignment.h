/* An alignment of a query with a subject. */
#pragma once

#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

enum alignment_mode {
    ALIGNMENT_LOCAL,       /* a part of each sequence, which may be empty */
    ALIGNMENT_GLOBAL,      /* the whole of both */
    ALIGNMENT_SEMI_GLOBAL, /* from the start of either to the end of either: overhangs are free */
};

/* What is to be aligned. It owns nothing. */
struct pair {
    const struct scoring *scoring;
    struct sequence query, subject;
    enum alignment_mode mode;
};

/* Each value is its letter in a CIGAR. */
enum operation {
    OPERATION_PAIR = 'M',      /* a residue of each, equal or not */
    OPERATION_INSERTION = 'I', /* a residue of the query alone */
    OPERATION_DELETION = 'D',  /* a residue of the subject alone */
};

struct operation_run {
    enum operation operation;
    uint32_t length;
};

struct alignment {
    int32_t score;
    /* Counted from 0, and the ends are exclusive. The runs cover exactly these residues. */
    size_t query_start, query_end, subject_start, subject_end;
    struct operation_run *runs; /* neighbours differ in their operation */
    size_t run_count;
};

struct alignment_counts {
    size_t columns;
    size_t identities, mismatches;
    size_t positives; /* pairs that score above 0 */
    size_t gaps, gap_columns;
};

/* Equal codes are identical, except DNA's N. */
bool is_identity(const struct scoring *scoring, uint8_t query_code, uint8_t subject_code);

struct alignment_counts alignment_count(const struct alignment *alignment, const struct pair *pair);

/* Leaves it zeroed. */
void alignment_free(struct alignment *alignment);

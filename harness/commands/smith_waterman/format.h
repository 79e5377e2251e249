/* The ways in which `search` and `align` write what they found. */
#pragma once

#include "library/aligning.h"

/* One query's findings, which may be none. */
struct findings {
    const struct search *search;
    size_t query;
    const struct finding *items;
    size_t count;
};

/* The caller checks the stream for errors. */
struct format {
    const char *name;
    /* Then it is given only findings whose alignment holds residues of both sequences. */
    bool shows_alignments;
    bool shows_evalues;
    /* These two are optional. The first refuses sequences that the format cannot hold. */
    bool (*check)(const struct search *search, struct error *error);
    void (*print_header)(FILE *out, const struct search *search);
    void (*print_query)(FILE *out, const struct findings *findings);
};

extern const struct format scores_format, blast6_format, sam_format, pairwise_format;

/* BLAST too prints 0 below this, which spares other programs numbers that they cannot read. */
static inline double shown_evalue(const struct finding *finding)
{
    return finding->evalue < 1e-180 ? 0 : finding->evalue;
}

/* Where a residue of the aligned query, counted from 0, is in the user's query, counted from 1. */
static inline size_t query_position(const struct finding *finding, size_t index)
{
    return finding->is_reverse ? finding->pair.query.length - index : index + 1;
}

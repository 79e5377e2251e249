/* Bit scores and E-values of local alignments, as NCBI's blastp and blastn compute them without
 * adjustment for composition. */
#pragma once

#include <stddef.h>

#include "workloads/smith_waterman/scoring.h"

struct significance {
    double lambda, k;
    /* An alignment of score S needs about a * S + b residues of each sequence. For proteins, that
     * length has the variance alpha * S + beta, and the two have the covariance sigma * S + tau. */
    double a, b, alpha, beta, sigma, tau;
    bool is_dna;
    int32_t score_step; /* E-values are of scores rounded down to a multiple of this */
};

struct search_space {
    size_t query_length, subject_length;
    size_t database_residues, database_sequences;
};

/* Knows a scoring by its entries for the 20 amino acids or the 4 bases, not by its name. One that
 * has no published parameters is an ERROR_INPUT, whose message names the gap costs that have. */
bool significance_find(struct significance *significance, const struct scoring *scoring,
                       struct error *error);

double significance_bits(const struct significance *significance, int32_t score);

/* How many alignments that score as much the whole database would give by chance. It is infinite if
 * either sequence is empty. */
double significance_evalue(const struct significance *significance, int32_t score,
                           struct search_space space);

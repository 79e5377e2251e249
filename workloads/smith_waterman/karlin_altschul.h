/* The statistical parameters that NCBI publishes with BLAST. Gap costs are in BLAST's convention
 * here: a gap of length k costs existence + k * extension. A zeroed row ends each table. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The names are those of `struct significance`. */
struct gapped_parameters {
    int32_t existence, extension;
    double lambda, k;
    double a, alpha, sigma;
    double b;
};

struct protein_parameters {
    /* The matrix's 400 entries, row by row in the order ARNDCQEGHILKMFPSTWYV, as the digits of a
     * number in base FINGERPRINT_BASE, modulo 2^64. */
    uint64_t fingerprint;
    const struct gapped_parameters *gapped;
    double ungapped_a, ungapped_alpha;
};

enum {
    FINGERPRINT_BASE = 1000003
};

struct dna_parameters {
    int32_t match, mismatch; /* without a common divisor */
    int32_t score_step;
    const struct gapped_parameters *gapped;
    struct gapped_parameters ungapped; /* for these gap costs and all higher ones */
};

extern const struct protein_parameters protein_parameters[];
extern const struct dna_parameters dna_parameters[];

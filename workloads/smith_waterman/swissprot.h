/* The shape of Swiss-Prot, as figures. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    STUDY_QUERY_COUNT = 20,
    STUDY_QUERY_LENGTH_MAX = 5478,
    SWISSPROT_LENGTH_MAX = 35213,
};

/* The lengths of the queries that Smith-Waterman benchmarks have in common, rising. */
extern const uint32_t study_query_lengths[STUDY_QUERY_COUNT];

struct letter_weight {
    char letter; /* 0 ends a table */
    uint32_t weight;
};

extern const struct letter_weight swissprot_composition[];

/* The length at `rank`, shortest first, among `count` sequences spread evenly over Swiss-Prot's
 * distribution. The fewer they are, the shorter their tail. */
uint32_t swissprot_length(size_t rank, size_t count);

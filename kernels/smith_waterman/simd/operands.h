/* What the vector kernels are given. Like them, this file is both C and OpenCL C. */
#pragma once

#include <stddef.h>

#include "kernels/vector/width.h"
#include "workloads/smith_waterman/scoring.h"

enum {
    BLOCK_COLUMNS_MAX = 10, /* subject columns that the batch kernel holds in registers */
    TILE_ROWS_MAX = 64,
    LETTERS_AHEAD = 2,   /* the batch kernel reads this many past the query's last */
    LETTER_PADDING = 31, /* follows a subject's end, and adds nothing to its score */
    LETTER_BLANK = 30,   /* fills the upper byte of a 16-bit lane */
};

/* A scoring, fitted to one kernel and width. */
struct lane_costs {
    uint32_t gap_open, gap_extend;
    uint32_t zero;  /* how a score of 0 is stored: high enough that no cost wraps below it */
    uint32_t limit; /* the highest exact score; 0 if the scoring does not fit these lanes */
};

struct batch_query {
    struct lane_costs costs;
    size_t tile_rows;
    /* Renumbered, so that letters which the query lacks cost nothing. */
    GLOBAL const uint8_t *letters;
    size_t length, letter_count;
    /* A byte of these tables plus `bias` is a substitution score plus two gap extensions. */
    uint32_t bias;
    uint8_t by_query_letter[MATRIX_STRIDE][MATRIX_STRIDE];
    _Alignas(VECTOR_BYTES_MAX) uint8_t by_subject_letter[MATRIX_STRIDE][MATRIX_STRIDE];
};

/* Subjects side by side: a column holds one letter for each lane, and starts VECTOR_BYTES_MAX after
 * the one before. Padding follows, enough to fill the last block. */
struct subject_batch {
    GLOBAL const uint8_t *columns;
    size_t column_count;
    size_t subject_count;
};

/* Row `lane * segment_rows + r` of the query is lane `lane` of vector `r`. */
struct pair_query {
    struct lane_costs costs;
    size_t segment_rows;
    GLOBAL const void *profile; /* [subject letter][segment_rows] vectors of substitution scores */
};

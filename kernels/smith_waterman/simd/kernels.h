/* The vector kernels, as the search calls them. There are two:
 *
 *     batch    one subject in each lane (batch.h): the fast one, given enough subjects
 *     pair     one subject, with the query spread over the lanes (pair.h)
 *
 * Each is written once over the operations of kernels/vector/, and compiled for every target in
 * targets/. Lanes are unsigned and wrap. A score above its `lane_costs.limit` is not exact: it only
 * says that the subject needs wider lanes. All buffers are aligned to VECTOR_BYTES_MAX. */
#pragma once

#include "kernels/vector/width.h"
#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

enum {
    BLOCK_COLUMNS_MAX = 10, /* subject columns that the batch kernel holds in registers */
    TILE_ROWS_MAX = 64,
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
    const uint8_t *letters; /* renumbered, so that letters which the query lacks cost nothing */
    size_t length, letter_count;
    /* A byte of these tables plus `bias` is a substitution score plus two gap extensions. */
    uint32_t bias;
    uint8_t by_query_letter[MATRIX_STRIDE][MATRIX_STRIDE];
    _Alignas(VECTOR_BYTES_MAX) uint8_t by_subject_letter[MATRIX_STRIDE][MATRIX_STRIDE];
};

/* Subjects side by side: a column holds one letter for each lane, and starts VECTOR_BYTES_MAX after
 * the one before. Padding follows, enough to fill the last block. */
struct subject_batch {
    const uint8_t *columns;
    size_t column_count;
    size_t subject_count;
};

/* Row `lane * segment_rows + r` of the query is lane `lane` of vector `r`. */
struct pair_query {
    struct lane_costs costs;
    size_t segment_rows;
    const void *profile; /* [subject letter][segment_rows] vectors of substitution scores */
};

/* `rows` is scratch space: two vectors for each query row, or for each segment row. */
typedef void batch_kernel(const struct batch_query *query, struct subject_batch batch, void *rows,
                          uint32_t *scores);
typedef uint32_t pair_kernel(const struct pair_query *query, struct sequence subject, void *rows);

struct cpu_kernels {
    size_t vector_bytes;
    batch_kernel *batch_8, *batch_16;
    pair_kernel *pair_16, *pair_32;
    /* Runs the batch kernel's arithmetic `turns` times without memory, and returns the cells that
     * this stands for. `sink` is a vector that keeps the compiler from dropping the work. */
    uint64_t (*spin)(size_t turns, void *sink, enum width width);
};

/* A build has those of its own architecture. The baseline runs on any CPU. */
extern const struct cpu_kernels portable_baseline, portable_avx2, portable_avx512bw;
extern const struct cpu_kernels tuned_avx2, tuned_avx512bw, tuned_avx512bw_intel, tuned_neon;

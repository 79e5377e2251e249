/* What the host and search.cl agree on. This file is both C and OpenCL C.
 *
 * A shipment is one buffer: its header, its jobs, and the letters of those jobs whose subjects are
 * not on the device. Starts are in bytes, and multiples of VECTOR_BYTES_MAX unless they are of a
 * slice of a batch. */
#pragma once

#include "kernels/smith_waterman/simd/operands.h"

enum errand {
    ERRAND_SEARCH,
    ERRAND_DESCRIBE, /* the first score is the size of the program's vectors */
    ERRAND_SPIN,     /* `turns` of ceiling.h; the first score is one work-item's cells */
};

struct vector_parameters {
    uint32_t errand, width;
    uint32_t item_bytes; /* of scratch space for each work-item */
    uint32_t turns;
};

struct shipment_header {
    uint32_t job_count;
    uint32_t jobs_taken;
};

struct vector_job {
    uint64_t start;
    uint32_t is_resident; /* `start` is in the packed database, not the shipment */
    uint32_t length;
    uint32_t subject_count; /* 0 for a pair */
    uint32_t first_score;
};

/* A pass's queries, without their pointers. The query's letters and profiles follow. */
struct shipped_pair {
    struct lane_costs costs; /* with no limit if pairs do not run at this width */
    uint32_t segment_rows, profile_start;
};

struct shipped_query {
    struct shipped_pair pair_16, pair_32;
    struct lane_costs costs;
    uint32_t tile_rows, length, letter_count, bias, letters_start;
    uint8_t by_query_letter[MATRIX_STRIDE][MATRIX_STRIDE];
};

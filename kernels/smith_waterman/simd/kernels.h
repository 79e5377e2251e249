/* The vector kernels, as the search calls them. There are two:
 *
 *     batch    one subject in each lane (batch.h): the fast one, given enough subjects
 *     pair     one subject, with the query spread over the lanes (pair.h)
 *
 * Each is written once over the operations of kernels/vector/, and compiled for every target in
 * targets/, and as OpenCL C for gpu/vectors/. Lanes are unsigned and wrap. A score above its
 * `lane_costs.limit` is not exact: it only says that the subject needs wider lanes. All buffers are
 * aligned to VECTOR_BYTES_MAX. */
#pragma once

#include "kernels/smith_waterman/simd/operands.h"
#include "workloads/smith_waterman/sequences.h"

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

/* The `vectors` kernel is the simd backend's search, with an OpenCL device as its engine. */
#pragma once

#include "backends/gpu/compute.h"
#include "kernels/smith_waterman/gpu/vectors/layout.h"
#include "kernels/smith_waterman/simd/pass.h"

enum {
    VECTOR_BUFFERS = 5
};

struct vector_state {
    struct searcher searcher; /* first, so that a pass leads here */
    struct compute *compute;
    const struct compute_program *program;
    struct recording recording;
    struct compute_buffer shipment, query, database, scratch, scores;
    bool is_resident; /* `database` is the packed database; if not, batches are shipped */
    bool is_reserved; /* the other buffers suit a query of this length */
    size_t query_length;
    double kernel_s; /* of all dispatches since it was last reset */
};

/* Runs the program on this many work-items, and gives the first scores. */
const uint32_t *vectors_dispatch(struct vector_state *state, struct vector_parameters parameters,
                                 size_t work_items, size_t score_count, struct error *error);

/* Sizes the buffers for any query of this length, and says which batches the engine can take. */
bool vectors_reserve(struct vector_state *state, size_t query_length, struct error *error);

/* The engine's `run_jobs`. */
bool vectors_run_jobs(struct pass *pass, struct error *error);

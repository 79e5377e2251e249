/* A rectangle of the alignment matrix, computed from its top and left edges. For query row i and
 * subject column j, both counted from 1:
 *
 *     G(i,j)   = max(H(i-1,j-1) + matrix[query[i]][subject[j]], E(i,j))
 *     E(i,j+1) = max(E(i,j) - extend, G(i,j) - open)
 *     F(i+1,j) = max(F(i,j) - extend, G(i,j) - open)
 *     H(i,j)   = max(G(i,j), F(i,j), floor)
 *
 * Unlike Gotoh's, this E never opens from F. H is the same, since two adjacent gaps can be taken in
 * the other order. Exact while the lanes hold every H, and a few costs below `floor`. */
#pragma once

#include "kernels/smith_waterman/align/sweep.h"
#include "support/memory.h"
#include "workloads/smith_waterman/scoring.h"

struct block {
    struct sequence query, subject; /* its rows and its columns; neither is empty */
    /* An edge starts with the corner, and has one more element than its side. */
    const struct edge *top, *left;
    struct edge *bottom, *right; /* results; bottom's gaps need a multiple of LANES_MAX rows */
};

struct cell {
    size_t row, column;
};

/* Computes blocks one after another. The caller sets the first four fields and zeroes the rest. */
struct filler {
    const struct sweep_kernel *kernel;
    const struct scoring *scoring;
    enum width width; /* of a lane: 16 or 32 bits */
    int32_t floor;
    struct sequence profiled; /* the rows that the profile is for */
    struct buffer profile, columns;
    struct sweep sweep; /* the last block's */
};

/* Writes the block's bottom and right edges, and its highest G to `best`. */
bool block_fill(struct filler *filler, const struct block *block, bool keeps_cells, int32_t *best,
                struct error *error);

/* These read the last block, which must have kept its cells. H may be read on its edges too. */
int32_t block_h(const struct filler *filler, struct cell cell);
int32_t block_e(const struct filler *filler, struct cell cell);

/* The first cell, column by column, that has the last block's `best`. */
struct cell block_find_best(const struct filler *filler, int32_t best);

void filler_free(struct filler *filler);

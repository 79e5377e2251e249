/* An engine finds forces in one precision and for one width of vector. Particles are sorted by
 * cell, and as many neighbours in that order as fill a vector form a cluster. Each particle has a
 * list of the clusters that come within reach of it, so forces need no gather.
 *
 * A thread has a domain of consecutive clusters. A pair within it is computed once, for both ends.
 * One that leaves it is computed by both threads, so that neither writes what the other does. */
#pragma once

#include "kernels/isa.h"
#include "workloads/md/boltzmann.h"
#include "workloads/md/cells.h"
#include "workloads/md/outcome.h"

enum {
    BLOCK_PARTICLES = 64, /* a multiple of every cluster's */
    PACKED_BYTES_MAX = 4 * sizeof(double),
};

/* What all threads read. Each array has room for whole blocks. */
struct scene {
    const struct simulation *simulation;
    double *places[3], *forces[3];
    void *clusters;  /* the engine's copy of the places */
    void *reactions; /* forces from earlier clusters of the same domain; zero between steps */

    struct cells cells; /* as the particles were last sorted; zeroed for all pairs */
};

/* A piece of a thread's work. Sums are kept by block, so that they are added in one order. */
struct block {
    uint32_t first, end;
    struct span domain; /* in clusters */

    uint32_t *entries; /* the lists, without the domain's clusters up to a particle's own */
    size_t capacity;
    size_t bounds[BLOCK_PARTICLES + 1];

    double potential, virial;
    struct moments moments;
};

struct engine {
    uint32_t lanes;
    /* Brings the block's clusters up to date with its places. */
    void (*pack)(const struct scene *scene, const struct block *block);
    bool (*list)(const struct scene *scene, struct block *block, struct error *error);
    /* Writes the block's forces, and if asked its potential and virial. A domain's blocks take
     * their turns in order. */
    void (*pull)(const struct scene *scene, struct block *block, bool measures);
};

/* A cluster of the plain engine is one particle: the textbook's Verlet lists. */
const struct engine *plain_engine(bool is_double);
/* NULL on a CPU that has AVX2 and no fused multiply-add. */
const struct engine *vector_engine(bool is_double, enum isa isa);

enum {
    CANDIDATE_RUNS_MAX = 16 * RUNS_MAX
};

/* The clusters that may come within reach of one, as rising runs that do not overlap. */
struct candidates {
    struct span runs[CANDIDATE_RUNS_MAX];
    size_t run_count, cluster_count;
};

void find_candidates(const struct cells *cells, uint32_t cluster, uint32_t lanes,
                     struct candidates *candidates);

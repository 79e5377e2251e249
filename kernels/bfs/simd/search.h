/* Breadth-first search on OpenMP threads. */
#pragma once

#include "workloads/bfs/reference.h"

struct cpu_search {
    const struct graph *graph;
    int threads;

    uint32_t *leads;
    size_t words;           /* of each bitmap */
    uint64_t *can_be_found; /* some arc leads to it from another vertex */
    uint64_t *visited, *next_visited;

    /* Of the run that is under way. The frontier is the queue from `head` to `tail`. */
    int32_t *levels, level;
    uint32_t *queue, head, tail;
};

/* Fills a zeroed struct, which must be freed even after a failure. */
bool cpu_search_load(struct cpu_search *search, const struct graph *graph, struct error *error);
void cpu_search_free(struct cpu_search *search);

/* Pushes or pulls each level, whichever is quicker. Returns how many it pulled. */
uint32_t cpu_search_run(struct cpu_search *search, int32_t *levels);

/* Rodinia's two loops over all vertices. */
void cpu_search_run_naive(const struct cpu_search *search, int32_t *levels);

/* The textbook search, which defines the right answer. */
#pragma once

#include "workloads/bfs/graph.h"

enum {
    UNREACHED = -1
};

/* Writes each vertex's level, and returns how many it reached. `queue` has room for every vertex,
 * and is left with the reached ones, by rising level. */
uint32_t reference_levels(const struct graph *graph, int32_t *levels, uint32_t *queue);

/* A graph on a GPU, with the buffers that a search works in. layout.h says what they hold. */
#pragma once

#include "backends/gpu/compute.h"
#include "workloads/bfs/graph.h"

struct device_side {
    struct compute_buffer index, neighbours;
    uint32_t pieces;
    uint32_t degree_max, ordinary_degree_max; /* the second leaves out the hubs */
};

struct device_graph {
    struct compute *compute;
    const struct graph *graph;
    struct device_side out, transposed;
    const struct device_side *in; /* one of those two */
    uint32_t bitmap_words;
    struct compute_buffer leads, levels, scratch, frontiers;
    struct compute_buffer naive_flags[3]; /* reserved when they are first needed */
};

/* Fills a zeroed struct, which must stay where it is, and be released even after a failure. */
bool device_graph_load(struct device_graph *loaded, struct compute *compute,
                       const struct graph *graph, struct error *error);
void device_graph_release(struct device_graph *loaded);

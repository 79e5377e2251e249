/* Breadth-first search as a workload. An input is a graph with one task, and the answer is each
 * vertex's level, as an int32_t. */
#pragma once

#include "workloads/bfs/reference.h"
#include "workloads/workload.h"

extern const struct workload bfs_workload;

enum {
    BFS_TALLY_PULLED_LEVELS, /* found from the side of the unvisited vertices */
    BFS_TALLY_SUBMISSIONS,   /* times that the host waited for a GPU */
};

struct bfs_options {
    const char *path, *format; /* NULL if not given */
    long source;               /* negative if not given */
    bool is_undirected;
};

const struct graph *graph_of(const struct input *input);

/* Adds the graph as an input, which takes it over whether or not this succeeds. */
struct input *bfs_add_input(struct input **inputs, const struct graph *graph, struct error *error);

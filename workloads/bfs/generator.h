/* The generated problems. Each is undirected, has its source at vertex 0, and is the same on every
 * machine. */
#pragma once

#include "workloads/bfs/graph.h"

/* Ended by NULL. */
extern const char *const graph_problems[];

/* Refuses at once what `generate_graph` would refuse. */
bool generator_check_size(const char *problem, uint64_t vertex_count, struct error *error);

/* Fills a zeroed list, which must be freed even after a failure. */
bool generate_graph(struct arc_list *list, const char *problem, uint64_t vertex_count,
                    uint64_t seed, struct error *error);

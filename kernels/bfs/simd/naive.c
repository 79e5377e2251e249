/* The textbook's parallel search: at each level, one loop over all vertices expands the frontier,
 * and another makes the next one of what that found. */
#include "kernels/bfs/simd/search.h"

/* A byte for each vertex, in the queue's memory. */
struct flags {
    bool *in_frontier, *is_found, *is_visited;
};

static void expand(const struct adjacency *out, uint32_t vertex, struct flags flags,
                   int32_t *levels)
{
    flags.in_frontier[vertex] = false;
    for (uint32_t arc = out->starts[vertex]; arc < out->starts[vertex + 1]; arc++) {
        const uint32_t neighbour = out->neighbours[arc];
        if (!flags.is_visited[neighbour]) {
            __atomic_store_n(&levels[neighbour], levels[vertex] + 1, __ATOMIC_RELAXED);
            __atomic_store_n(&flags.is_found[neighbour], true, __ATOMIC_RELAXED);
        }
    }
}

void cpu_search_run_naive(const struct cpu_search *search, int32_t *levels)
{
    const struct graph *graph = search->graph;
    const size_t count = graph->vertex_count;
    bool *bytes = (bool *)search->queue;
    const struct flags flags = {bytes, bytes + count, bytes + 2 * count};
#pragma omp parallel for num_threads(search->threads)
    for (size_t vertex = 0; vertex < count; vertex++) {
        flags.in_frontier[vertex] = flags.is_visited[vertex] = vertex == graph->source;
        flags.is_found[vertex] = false;
        levels[vertex] = vertex == graph->source ? 0 : UNREACHED;
    }
    for (bool has_found = true; has_found;) {
        has_found = false;
#pragma omp parallel for num_threads(search->threads)
        for (size_t vertex = 0; vertex < count; vertex++)
            if (flags.in_frontier[vertex])
                expand(&graph->out, (uint32_t)vertex, flags, levels);
#pragma omp parallel for num_threads(search->threads) reduction(|| : has_found)
        for (size_t vertex = 0; vertex < count; vertex++)
            if (flags.is_found[vertex]) {
                has_found = flags.in_frontier[vertex] = flags.is_visited[vertex] = true;
                flags.is_found[vertex] = false;
            }
    }
}

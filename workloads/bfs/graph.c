#include "workloads/bfs/graph.h"

#include <inttypes.h>
#include <omp.h>
#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/memory_limit.h"

enum {
    /* The list and both adjacencies; their starts, the reference's levels, and a solver's share. */
    BYTES_PER_LISTED_ARC = 16,
    BYTES_PER_VERTEX = 32,

    BATCH_ARCS = 2048,
    LOOK_AHEAD = 24,
    PARALLEL_ARCS_MIN = 1 << 20,
    THREADS_MAX = 16, /* each reads the whole list, so more gain little */
};

enum {
    FORWARDS = 1 << 0,
    BACKWARDS = 1 << 1,
};

bool graph_check_size(uint64_t vertex_count, uint64_t listed_arcs, enum pairing pairing,
                      struct error *error)
{
    const bool are_edges = pairing == PAIRING_IMPLIED;
    const char *things = are_edges ? "edges" : "arcs";
    if (vertex_count > VERTICES_MAX)
        return fail_input(error, "%" PRIu64 " vertices are over the limit of %llu", vertex_count,
                          VERTICES_MAX);
    if (listed_arcs > ARCS_MAX >> are_edges)
        return fail_input(error, "%" PRIu64 " %s are over the limit of %llu", listed_arcs, things,
                          ARCS_MAX >> are_edges);
    const double bytes =
        (double)(vertex_count * BYTES_PER_VERTEX + listed_arcs * BYTES_PER_LISTED_ARC);
    const struct memory_limit limit = memory_limit();
    return bytes <= limit.bytes || fail_input(error,
                                              "%" PRIu64 " vertices and %" PRIu64
                                              " %s need %.1f GB of memory, of %.1f GB %s",
                                              vertex_count, listed_arcs, things, bytes / 1e9,
                                              limit.bytes / 1e9, limit.source);
}

/* Each thread sorts the arcs of its own range of vertices, so the result does not depend on how
 * many there are. It picks them out a batch at a time, without a branch to mispredict. */
static size_t pick_own_arcs(const struct arc_list *list, size_t start, unsigned ways,
                            struct arc own[2 * BATCH_ARCS])
{
    const uint32_t share = DIVIDE_UP(list->vertex_count, (uint32_t)omp_get_num_threads());
    const uint32_t first = share * (uint32_t)omp_get_thread_num();
    const uint32_t forwards = ways & FORWARDS ? share : 0, backwards = ways & BACKWARDS ? share : 0;
    const struct arc *end = list->arcs + MIN(start + BATCH_ARCS, list->count);
    size_t count = 0;
    for (const struct arc *next = list->arcs + start; next < end; next++) {
        const struct arc arc = *next;
        own[count] = arc;
        count += arc.from - first < forwards;
        own[count] = (struct arc){arc.to, arc.from};
        count += arc.to - first < backwards;
    }
    return count;
}

/* Adds one to the counter of each arc's vertex, and gives what that was before. */
static void count_arcs(uint32_t *counters, const struct arc *arcs, size_t count, uint32_t *before)
{
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&counters[arcs[MIN(i + LOOK_AHEAD, count - 1)].from], 1);
        before[i] = counters[arcs[i].from]++;
    }
}

/* A counting sort. Vertex v is counted at starts[v + 2] and placed through starts[v + 1], which
 * leaves that as the start of v + 1. */
static void sort_arcs(const struct adjacency *adjacency, const struct arc_list *list, unsigned ways)
{
    uint32_t *starts = adjacency->starts, places[2 * BATCH_ARCS];
    struct arc own[2 * BATCH_ARCS];
    for (size_t start = 0; start < list->count; start += BATCH_ARCS)
        count_arcs(starts + 2, own, pick_own_arcs(list, start, ways, own), places);
#pragma omp barrier
#pragma omp single
    for (uint32_t vertex = 0; vertex < list->vertex_count; vertex++)
        starts[vertex + 2] += starts[vertex + 1];

    for (size_t start = 0; start < list->count; start += BATCH_ARCS) {
        const size_t count = pick_own_arcs(list, start, ways, own);
        count_arcs(starts + 1, own, count, places);
        for (size_t i = 0; i < count; i++) {
            __builtin_prefetch(&adjacency->neighbours[places[MIN(i + LOOK_AHEAD, count - 1)]], 1);
            adjacency->neighbours[places[i]] = own[i].to;
        }
    }
}

static bool build_adjacency(struct adjacency *adjacency, const struct arc_list *list, unsigned ways,
                            size_t arc_count, struct error *error)
{
    if (!(adjacency->starts = allocate_huge(list->vertex_count + 2, sizeof(uint32_t), error)) ||
        !(adjacency->neighbours = allocate_huge(arc_count, sizeof(uint32_t), error)))
        return false;
#pragma omp parallel num_threads(MIN(omp_get_max_threads(), THREADS_MAX)) if (arc_count >=         \
                                                                              PARALLEL_ARCS_MIN)
    sort_arcs(adjacency, list, ways);
    return true;
}

bool graph_build(struct graph *graph, struct arc_list *list, struct error *error)
{
    const bool are_edges = list->pairing == PAIRING_IMPLIED;
    *graph = (struct graph){list->vertex_count, list->source, list->count << are_edges,
                            .is_undirected = list->pairing != PAIRING_NONE,
                            .numbering = list->numbering};
    list->numbering.numbers = NULL;
    const bool ok = graph_check_size(list->vertex_count, list->count, list->pairing, error) &&
                    build_adjacency(&graph->out, list, are_edges ? FORWARDS | BACKWARDS : FORWARDS,
                                    graph->arc_count, error) &&
                    (graph->is_undirected ||
                     build_adjacency(&graph->in, list, BACKWARDS, graph->arc_count, error));
    if (graph->is_undirected)
        graph->in = graph->out;
    arc_list_free(list);
    return ok;
}

void graph_free(const struct graph *graph)
{
    if (!graph->is_undirected) {
        free(graph->in.starts);
        free(graph->in.neighbours);
    }
    free(graph->out.starts);
    free(graph->out.neighbours);
    free(graph->numbering.numbers);
}

void arc_list_free(struct arc_list *list)
{
    free(list->arcs);
    free(list->numbering.numbers);
    *list = (struct arc_list){0};
}

uint64_t graph_number_of(const struct graph *graph, uint32_t vertex)
{
    const struct numbering *numbering = &graph->numbering;
    return numbering->numbers ? numbering->numbers[vertex] : numbering->first + vertex;
}

bool graph_choose_source(struct graph *graph, uint64_t number, struct error *error)
{
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++)
        if (graph_number_of(graph, vertex) == number) {
            graph->source = vertex;
            return true;
        }
    return fail_input(error,
                      "there is no vertex %" PRIu64 "; the graph has %" PRIu32
                      ", numbered from %" PRIu64 " to %" PRIu64,
                      number, graph->vertex_count, graph_number_of(graph, 0),
                      graph_number_of(graph, graph->vertex_count - 1));
}

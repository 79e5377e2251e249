#include "kernels/bfs/gpu/device_graph.h"

#include <inttypes.h>
#include <stdlib.h>

#include "kernels/bfs/gpu/layout.h"
#include "kernels/bfs/solvers.h"
#include "support/memory.h"

#define WORD sizeof(uint32_t)

static bool reserve_side(struct device_graph *loaded, struct device_side *side,
                         const struct adjacency *adjacency, struct error *error)
{
    const struct graph *graph = loaded->graph;
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        const uint32_t degree = degree_of(adjacency, vertex);
        side->degree_max = MAX(side->degree_max, degree);
        if (degree > PIECE_ARCS)
            side->pieces += DIVIDE_UP(degree, PIECE_ARCS);
        else
            side->ordinary_degree_max = MAX(side->ordinary_degree_max, degree);
    }
    const size_t index_words = graph->vertex_count + 1 + (size_t)PIECE_WORDS * side->pieces;
    return compute_reserve(loaded->compute, &side->neighbours, graph->arc_count * WORD, error) &&
           compute_reserve(loaded->compute, &side->index, index_words * WORD, error);
}

/* Before anything is computed or copied, so that a refusal comes at once. */
static bool reserve_all(struct device_graph *loaded, struct error *error)
{
    const struct graph *graph = loaded->graph;
    struct compute *compute = loaded->compute;
    const size_t padded_bytes = 32 * WORD * loaded->bitmap_words;
    const size_t scratch_bytes =
        (QUEUES_START(loaded->bitmap_words) + 2 * graph->vertex_count) * WORD;
    if (reserve_side(loaded, &loaded->out, &graph->out, error) &&
        (graph->is_undirected || reserve_side(loaded, &loaded->transposed, &graph->in, error)) &&
        compute_reserve(compute, &loaded->leads, padded_bytes, error) &&
        compute_reserve(compute, &loaded->levels, padded_bytes, error) &&
        compute_reserve(compute, &loaded->scratch, scratch_bytes, error) &&
        compute_reserve(compute, &loaded->frontiers, FRONTIERS * sizeof(struct frontier), error))
        return true;
    const size_t side_bytes = (graph->vertex_count + graph->arc_count) * WORD;
    const size_t bytes = (side_bytes << !graph->is_undirected) + 2 * padded_bytes + scratch_bytes;
    error_prefix(error, "a graph of %" PRIu32 " vertices and %zu arcs takes %.1f MiB",
                 graph->vertex_count, graph->arc_count, (double)bytes / (1 << 20));
    return false;
}

static bool write_pieces(struct device_graph *loaded, const struct device_side *side,
                         const uint32_t *starts, struct error *error)
{
    const uint32_t count = loaded->graph->vertex_count;
    uint32_t *words = allocate(side->pieces, PIECE_WORDS * WORD, error), *next = words;
    if (!words)
        return false;
    for (uint32_t hub = 0; hub < count; hub++) {
        const uint32_t end = starts[hub + 1];
        for (uint32_t arc = starts[hub]; end - starts[hub] > PIECE_ARCS && arc < end;
             arc += PIECE_ARCS) {
            *next++ = hub;
            *next++ = arc;
            *next++ = MIN(arc + PIECE_ARCS, end);
        }
    }
    const bool ok = compute_write(loaded->compute, (struct view){&side->index, (count + 1) * WORD},
                                  words, (size_t)(next - words) * WORD, error);
    free(words);
    return ok;
}

static bool write_side(struct device_graph *loaded, struct device_side *side,
                       const struct adjacency *adjacency, struct error *error)
{
    const struct graph *graph = loaded->graph;
    return compute_upload(loaded->compute, &side->neighbours, adjacency->neighbours,
                          graph->arc_count * WORD, error) &&
           compute_upload(loaded->compute, &side->index, adjacency->starts,
                          (graph->vertex_count + 1) * WORD, error) &&
           (side->pieces == 0 || write_pieces(loaded, side, adjacency->starts, error));
}

static bool write_leads(struct device_graph *loaded, struct error *error)
{
    const size_t count = 32 * (size_t)loaded->bitmap_words;
    uint32_t *leads = find_leads(loaded->graph, count, PIECE_ARCS, error);
    const bool ok =
        leads && compute_upload(loaded->compute, &loaded->leads, leads, count * WORD, error);
    free(leads);
    return ok;
}

bool device_graph_load(struct device_graph *loaded, struct compute *compute,
                       const struct graph *graph, struct error *error)
{
    loaded->compute = compute;
    loaded->graph = graph;
    loaded->in = graph->is_undirected ? &loaded->out : &loaded->transposed;
    loaded->bitmap_words = DIVIDE_UP(graph->vertex_count, 32);
    return reserve_all(loaded, error) && write_side(loaded, &loaded->out, &graph->out, error) &&
           (graph->is_undirected || write_side(loaded, &loaded->transposed, &graph->in, error)) &&
           write_leads(loaded, error);
}

void device_graph_release(struct device_graph *loaded)
{
    struct compute_buffer *buffers[] = {&loaded->out.index,
                                        &loaded->out.neighbours,
                                        &loaded->transposed.index,
                                        &loaded->transposed.neighbours,
                                        &loaded->leads,
                                        &loaded->levels,
                                        &loaded->scratch,
                                        &loaded->frontiers,
                                        &loaded->naive_flags[0],
                                        &loaded->naive_flags[1],
                                        &loaded->naive_flags[2]};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        compute_release(loaded->compute, buffers[i]);
}

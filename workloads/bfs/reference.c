#include "workloads/bfs/reference.h"

uint32_t reference_levels(const struct graph *graph, int32_t *levels, uint32_t *queue)
{
    const uint32_t *starts = graph->out.starts, *neighbours = graph->out.neighbours;
    for (uint32_t vertex = 0, count = graph->vertex_count; vertex < count; vertex++)
        levels[vertex] = UNREACHED;
    levels[graph->source] = 0;
    queue[0] = graph->source;

    uint32_t tail = 1;
    for (uint32_t head = 0; head < tail; head++) {
        const uint32_t vertex = queue[head], end = starts[vertex + 1];
        const int32_t next_level = levels[vertex] + 1;
        for (uint32_t arc = starts[vertex]; arc < end; arc++)
            if (levels[neighbours[arc]] == UNREACHED) {
                levels[neighbours[arc]] = next_level;
                queue[tail++] = neighbours[arc];
            }
    }
    return tail;
}

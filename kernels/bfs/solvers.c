#include "kernels/bfs/solvers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/bfs/gpu/layout.h"
#include "support/memory.h"

enum {
    PARALLEL_ARCS_MIN = 1 << 20,
    COPY_BLOCK_WORDS = 1 << 16,
    PROBES_MIN = 3,
    PROBES_MAX = 100,
};

static const double PROBING_S = 0.02;

const struct solver *const bfs_solvers[] = {&bfs_scalar_solver, &bfs_simd_solver, &bfs_gpu_solver,
                                            NULL};

uint32_t arcs_worth_pulling(const struct graph *graph, double push_cost)
{
    return 1 + (uint32_t)sqrt((double)graph->vertex_count * (double)graph->arc_count / push_cost);
}

static uint32_t lead_of(const struct graph *graph, uint32_t vertex, uint32_t degree_max)
{
    const struct adjacency *in = &graph->in;
    if (vertex >= graph->vertex_count || degree_of(in, vertex) > degree_max)
        return vertex | LEAD_IS_LAST;
    uint32_t lead = vertex, highest = 0;
    for (uint32_t arc = in->starts[vertex]; arc < in->starts[vertex + 1]; arc++) {
        const uint32_t neighbour = in->neighbours[arc];
        const uint32_t degree = neighbour == vertex ? 0 : degree_of(in, neighbour) + 1;
        lead = degree > highest ? neighbour : lead;
        highest = MAX(highest, degree);
    }
    return lead | (degree_of(in, vertex) <= 1 ? LEAD_IS_LAST : 0);
}

uint32_t *find_leads(const struct graph *graph, size_t count, uint32_t degree_max,
                     struct error *error)
{
    uint32_t *leads = allocate_huge(count, sizeof *leads, error);
    if (!leads)
        return NULL;
#pragma omp parallel for schedule(dynamic, 4096) if (graph->arc_count >= PARALLEL_ARCS_MIN)
    for (size_t vertex = 0; vertex < count; vertex++)
        leads[vertex] = lead_of(graph, (uint32_t)vertex, degree_max);
    return leads;
}

void copy_words(void *to, const void *from, size_t count, int threads)
{
#pragma omp parallel for num_threads(threads) if (count > COPY_BLOCK_WORDS)
    for (size_t first = 0; first < count; first += COPY_BLOCK_WORDS)
        memcpy((uint32_t *)to + first, (const uint32_t *)from + first,
               MIN(count - first, COPY_BLOCK_WORDS) * sizeof(uint32_t));
}

bool time_ceiling(const struct task *task, ceiling_probe *probe, void *state, double *gteps,
                  struct error *error)
{
    int32_t *answer = allocate(task->input->answer_words, sizeof *answer, error);
    bool ok = answer;
    double best_s = INFINITY;
    const double end_s = now_s() + PROBING_S;
    for (int i = 0; ok && i < PROBES_MAX && (i < PROBES_MIN || now_s() < end_s); i++) {
        const double start_s = now_s();
        ok = probe(state, graph_of(task->input), answer, error);
        best_s = fmin(best_s, now_s() - start_s);
    }
    free(answer);
    *gteps = (double)task->work / best_s / bfs_workload.unit_work;
    return ok;
}

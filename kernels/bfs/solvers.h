/* The solvers of breadth-first search, and what they share. */
#pragma once

#include "kernels/solver.h"
#include "workloads/bfs/workload.h"

extern const struct solver bfs_scalar_solver, bfs_simd_solver, bfs_gpu_solver;

#define PORTABLE_SUMMARY "pushes from a queue, or pulls through a bitmap"
#define NAIVE_SUMMARY "Rodinia's two passes over all vertices at each level"

/* From what size of frontier it is quicker to pull, which is to let each unvisited vertex look for
 * a visited neighbour, than to push along the frontier's arcs. With F of the m arcs in the
 * frontier, a vertex looks at about m / F of its own, so the costs are level where F is the root of
 * n * m / `push_cost`. That is the cost of a pushed arc, in pulled ones. */
uint32_t arcs_worth_pulling(const struct graph *graph, double push_cost);

/* For each vertex, its lead: the neighbour to look at first in a pull, which is the one of highest
 * degree, or itself if it has none. LEAD_IS_LAST marks one that has nothing else to look at, or
 * more than `degree_max` neighbours; the latter gets no lead. `count` may be past the vertices. */
uint32_t *find_leads(const struct graph *graph, size_t count, uint32_t degree_max,
                     struct error *error);

/* memcpy, shared among at most so many threads. */
void copy_words(void *to, const void *from, size_t count, int threads);

/* A ceiling is the task's rate if it took only the least that every search must do: to read a word
 * of the graph for each vertex, and to write one to the answer in host memory. This times a probe
 * that does so. */
typedef bool ceiling_probe(void *state, const struct graph *graph, int32_t *answer,
                           struct error *error);
bool time_ceiling(const struct task *task, ceiling_probe *probe, void *state, double *gteps,
                  struct error *error);

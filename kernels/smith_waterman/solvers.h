/* The solvers of the database search, and what they share. */
#pragma once

#include "kernels/solver.h"
#include "workloads/smith_waterman/workload.h"

extern const struct solver search_scalar_solver, search_simd_solver, search_gpu_solver,
    search_parasail_solver, search_fpga_solver;

/* Writes every subject's exact score, in database order, and adds to the report's tallies. */
typedef bool strand_search(void *state, struct sequence query, int32_t *scores,
                           struct run_report *report, struct error *error);

/* A solver's `run`: searches with the task's query and, if the input has both strands, with its
 * reverse complement, and keeps the better score. */
bool search_strands(strand_search *search, void *state, const struct task *task, int32_t *scores,
                    struct run_report *report, struct error *error);

/* Linked into a copy of swbench with --wrap=search_simd_solver, this gives one backend a real
 * regression of a known size: after each search it goes on aligning pieces of the query, for
 * nothing, until the search has taken EXTRA_PERCENT longer. */
#include "kernels/smith_waterman/solvers.h"
#include "support/basics.h"
#include "workloads/smith_waterman/reference.h"

#ifndef EXTRA_PERCENT
#define EXTRA_PERCENT 10
#endif

enum {
    PIECE_LENGTH = 8 /* small enough not to overshoot the shortest search */
};

extern const struct solver __real_search_simd_solver;
struct solver __wrap_search_simd_solver;

static bool search_slowly(void *state, const struct task *task, void *scores,
                          struct run_report *report, struct error *error)
{
    static const struct scoring scoring = {.gap_open = 1};
    const double start_s = now_s();
    const bool searched = __real_search_simd_solver.run(state, task, scores, report, error);
    const double end_s = start_s + (now_s() - start_s) * (1 + EXTRA_PERCENT / 100.0);

    const struct search *search = task->input->data;
    const struct sequence query = sequence_at(&search->queries, task->index);
    const struct sequence piece = {query.residues, MIN(query.length, PIECE_LENGTH)};
    struct reference_row rows[PIECE_LENGTH];
    while (now_s() < end_s)
        reference_score(&scoring, piece, piece, rows);
    return searched;
}

__attribute__((constructor)) static void wrap_backend(void)
{
    __wrap_search_simd_solver = __real_search_simd_solver;
    __wrap_search_simd_solver.run = search_slowly;
}

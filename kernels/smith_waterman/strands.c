#include "kernels/smith_waterman/solvers.h"

bool search_strands(strand_search *search, void *state, const struct task *task, int32_t *scores,
                    struct run_report *report, struct error *error)
{
    const struct search *input = task->input->data;
    if (!search(state, search_query(input, task->index, 0), scores, report, error))
        return false;
    if (!input->both_strands)
        return true;

    const struct run_report forward = *report;
    int32_t *reverse = scores + input->database.count;
    if (!search(state, search_query(input, task->index, 1), reverse, report, error))
        return false;
    /* Taken as unsigned, a score that was never written stays the larger, and is noticed. */
    for (size_t i = 0; i < input->database.count; i++)
        scores[i] = (int32_t)MAX((uint32_t)scores[i], (uint32_t)reverse[i]);
    report->kernel_s += forward.kernel_s;
    report->transfer_s += forward.transfer_s;
    return true;
}

#include "library/aligning.h"

#include <omp.h>

#include "kernels/smith_waterman/align/align.h"

static bool try_reverse_strand(const struct search *search, struct finding *finding,
                               struct error *error)
{
    struct pair pair = finding->pair;
    struct alignment alignment;
    pair.query = sequence_at(&search->reverse_queries, finding->query);
    if (!align_pair(&pair, &alignment, error))
        return false;
    if (alignment.score <= finding->alignment.score) {
        alignment_free(&alignment);
        return true;
    }
    alignment_free(&finding->alignment);
    finding->is_reverse = true;
    finding->pair = pair;
    finding->alignment = alignment;
    return true;
}

static bool align_finding(const struct aligning *aligning, struct finding *finding,
                          struct error *error)
{
    const struct search *search = aligning->search;
    finding->pair = (struct pair){&search->scoring, sequence_at(&search->queries, finding->query),
                                  sequence_at(&search->database, finding->subject), aligning->mode};
    if (!align_pair(&finding->pair, &finding->alignment, error))
        return false;
    if (aligning->has_scores && finding->alignment.score == finding->score)
        return true;
    if (search->both_strands && !try_reverse_strand(search, finding, error))
        return false;
    if (aligning->has_scores && finding->alignment.score != finding->score)
        return fail(error, "wrong score: the search gave %d, but the best alignment has %d",
                    finding->score, finding->alignment.score);
    finding->score = finding->alignment.score;
    return true;
}

static int thread_count(const struct aligning *aligning, size_t count)
{
    const long allowed = aligning->threads ? aligning->threads : omp_get_max_threads();
    return (int)MIN(allowed, (long)MAX(count, 1));
}

/* Of several failures, the first in order is told, however the threads were scheduled. */
bool align_findings(const struct aligning *aligning, struct finding *findings, size_t count,
                    struct error *error)
{
    size_t failed = count;
#pragma omp parallel for schedule(dynamic) num_threads(thread_count(aligning, count))
    for (size_t i = 0; i < count; i++) {
        struct error own;
        if (align_finding(aligning, &findings[i], &own))
            continue;
#pragma omp critical
        if (i < failed) {
            failed = i;
            *error = own;
        }
    }
    if (failed == count)
        return true;
    error_prefix(error, "%.100s against %.100s",
                 sequence_name(&aligning->search->queries, findings[failed].query),
                 sequence_name(&aligning->search->database, findings[failed].subject));
    return false;
}

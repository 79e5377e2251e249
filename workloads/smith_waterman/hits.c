#include "workloads/smith_waterman/hits.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

static int best_first(const void *left, const void *right)
{
    const struct hit *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return COMPARE(a->subject, b->subject);
}

/* Sorting every score would take longer than a GPU's search. Candidates collect in twice the room,
 * and each time that fills, the worse half goes and sets the bar for the rest. */
struct hit *best_hits(const int32_t *scores, size_t count, size_t wanted, struct error *error)
{
    struct hit *hits = allocate(2 * wanted, sizeof *hits, error);
    if (!hits)
        return NULL;
    size_t held = 0;
    int64_t bar = INT64_MIN;
    for (size_t subject = 0; subject < count; subject++) {
        if (scores[subject] <= bar)
            continue;
        hits[held++] = (struct hit){(uint32_t)subject, scores[subject]};
        if (held == 2 * wanted) {
            qsort(hits, held, sizeof *hits, best_first);
            held = wanted;
            bar = hits[wanted - 1].score;
        }
    }
    qsort(hits, held, sizeof *hits, best_first);
    return hits;
}

/* Gotoh's recurrence, for query row i and subject column j:
 *
 *     E(i,j) = max(E(i,j-1) - extend, H(i,j-1) - open)
 *     F(i,j) = max(F(i-1,j) - extend, H(i-1,j) - open)
 *     H(i,j) = max(0, H(i-1,j-1) + matrix[query[i]][subject[j]], E(i,j), F(i,j))
 *
 * The score is the largest H. One column of H and E is kept. Exact up to SCORE_MAX. */
#include "workloads/smith_waterman/reference.h"

static int32_t max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

int32_t reference_continue(const struct scoring *scoring, struct sequence query,
                           struct sequence subject, struct reference_row *rows)
{
    const int32_t open = scoring->gap_open, extend = scoring->gap_extend;
    int32_t best = 0;

    for (size_t j = 0; j < subject.length; j++) {
        const uint8_t letter = subject.residues[j];
        int32_t diagonal = 0, h = 0, f = 0;
        for (size_t i = 0; i < query.length; i++) {
            const int32_t e = max(rows[i].e - extend, rows[i].h - open);
            const int32_t match = diagonal + scoring->matrix[query.residues[i]][letter];
            f = max(f - extend, h - open);
            h = max(max(max(match, 0), e), f);
            best = max(best, h);
            diagonal = rows[i].h;
            rows[i] = (struct reference_row){h, e};
        }
    }
    return best;
}

int32_t reference_score(const struct scoring *scoring, struct sequence query,
                        struct sequence subject, struct reference_row *rows)
{
    for (size_t i = 0; i < query.length; i++)
        rows[i] = (struct reference_row){0, 0};
    return reference_continue(scoring, query, subject, rows);
}

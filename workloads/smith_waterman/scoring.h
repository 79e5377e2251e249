/* How alignments are scored: a substitution matrix and affine gap costs.
 *
 * A gap of length k costs gap_open + (k - 1) * gap_extend. BLAST's 10/2 is 12/2 here. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "support/error.h"
#include "workloads/smith_waterman/sequences.h"

enum {
    LETTERS_MAX = 28,   /* so that kernels have codes below MATRIX_STRIDE left over for padding */
    MATRIX_STRIDE = 32, /* a row fits one or two vector registers */
    SCORING_COST_MAX = 1000000, /* bounds gap costs and the magnitude of matrix entries */
    SCORE_MAX = 2000000000,     /* a workload that could score more is refused: int32 is exact */
};

struct scoring {
    char name[256];
    bool is_dna;
    int letter_count;
    char letters[LETTERS_MAX + 1];                /* residue code -> upper-case letter */
    int32_t matrix[MATRIX_STRIDE][MATRIX_STRIDE]; /* [query code][subject code]; unused are 0 */
    int32_t gap_open;                             /* gap_open >= gap_extend >= 0 */
    int32_t gap_extend;
};

/* Loads a built-in matrix, named in any case, or else a matrix file. Gap costs are left at 0.
 * Letters are put in a fixed order, so equal tables give equal scorings. A table without X (N for
 * DNA) gets one that scores its lowest entry. */
bool scoring_from_matrix(struct scoring *scoring, const char *name_or_path, struct error *error);

/* Scores DNA. A mismatch costs the same whichever its sign, and N matches nothing, not even N. */
bool scoring_from_match(struct scoring *scoring, long match, long mismatch, struct error *error);

bool scoring_set_gaps(struct scoring *scoring, long open, long extend, struct error *error);

/* The code that an upper-case letter is scored as, whether or not the matrix has that letter. */
uint8_t scoring_code(const struct scoring *scoring, char letter);

/* The score of a subject that has the best partner of each of the query's residues. None is higher.
 */
int64_t scoring_best_sum(const struct scoring *scoring, struct sequence query);

struct score_range {
    int32_t lowest, highest;
};

/* The extremes of the matrix, widened to include 0. */
static inline struct score_range scoring_range(const struct scoring *scoring)
{
    struct score_range range = {0, 0};
    for (int row = 0; row < scoring->letter_count; row++)
        for (int column = 0; column < scoring->letter_count; column++) {
            const int32_t score = scoring->matrix[row][column];
            range.lowest = score < range.lowest ? score : range.lowest;
            range.highest = score > range.highest ? score : range.highest;
        }
    return range;
}

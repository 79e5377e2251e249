/* Seeded pairs of sequences, for the aligner's tests and its benchmark. */
#pragma once

#include <parasail.h>

#include "support/random.h"
#include "workloads/smith_waterman/scoring.h"

static inline void draw_residues(uint8_t *residues, size_t length, uint32_t letters,
                                 struct random *random)
{
    for (size_t i = 0; i < length; i++)
        residues[i] = (uint8_t)random_below(random, letters);
}

/* Overwrites `copy` with `original`, as far as both reach, but for substitutions at one residue in
 * 8 and gaps of up to `gap_max` at one in 50. */
static inline void copy_with_changes(uint8_t *copy, size_t length, const uint8_t *original,
                                     size_t original_length, uint32_t gap_max,
                                     struct random *random)
{
    for (size_t i = 0, j = 0; i < length && j < original_length; i++, j++) {
        if (random_below(random, 8) != 0)
            copy[i] = original[j];
        if (random_below(random, 50) == 0)
            *(random_below(random, 2) ? &i : &j) += 1 + random_below(random, gap_max);
    }
}

/* A scoring for parasail, which reads our residue codes as its letters. It must stay in place. */
struct peer_matrix {
    parasail_matrix_t matrix;
    int entries[LETTERS_MAX * LETTERS_MAX];
    int codes[UINT8_MAX + 1];
};

static inline void peer_matrix_fill(struct peer_matrix *peer, const struct scoring *scoring)
{
    const struct score_range range = scoring_range(scoring);
    const int size = scoring->letter_count;
    *peer = (struct peer_matrix){.matrix = {scoring->name, peer->entries, peer->codes, size,
                                            range.highest, range.lowest,
                                            .type = PARASAIL_MATRIX_TYPE_SQUARE, .length = size,
                                            .alphabet = scoring->letters}};
    for (int row = 0; row < size; row++) {
        peer->codes[row] = row;
        for (int column = 0; column < size; column++)
            peer->entries[row * size + column] = scoring->matrix[row][column];
    }
}

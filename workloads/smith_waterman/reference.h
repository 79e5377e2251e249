/* The plain Smith-Waterman that every other kernel is checked against. */
#pragma once

#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

/* One query row's state between two subject columns. */
struct reference_row {
    int32_t h, e;
};

/* The best local alignment's score. `rows` is scratch space, one for each query residue. */
int32_t reference_score(const struct scoring *scoring, struct sequence query,
                        struct sequence subject, struct reference_row *rows);

/* Goes on with the next part of the subject, from the `rows` that the part before it left. Gives
 * the best score of the alignments that end in this part. */
int32_t reference_continue(const struct scoring *scoring, struct sequence query,
                           struct sequence subject, struct reference_row *rows);

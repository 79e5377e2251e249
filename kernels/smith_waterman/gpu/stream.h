/* The database as the kernel reads it. It is cut into chunks of consecutive subjects. A chunk's
 * subjects are sorted longest first, paired, and laid end to end as steps
 * (kernels/smith_waterman/gpu/layout.h).
 */
#pragma once

#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

enum {
    PADDING_LETTER,
    FIRST_LETTER
};

enum {
    STEP_BYTES = 8
};

/* Only the letters that the database uses, because each costs local memory. */
struct alphabet {
    uint32_t count;                 /* with the padding letter */
    uint8_t letters[MATRIX_STRIDE]; /* residue code -> letter */
    uint8_t codes[MATRIX_STRIDE];   /* and back */
};

struct chunk {
    size_t first_subject;
    uint32_t subject_count, pair_count;
    uint32_t *pair_starts;   /* each pair's first step, and then the number of steps */
    uint32_t *slot_subjects; /* two for each pair, counted from `first_subject` */
    uint32_t *subject_pairs; /* the other way */
    uint32_t *words;         /* NULL until packed */
};

struct alphabet alphabet_of(const struct sequence_set *database);

/* Pairs up the subjects from `first_subject` on that fit about `bytes`; at least one. */
bool chunk_plan(struct chunk *chunk, const struct sequence_set *database, size_t first_subject,
                size_t bytes, struct error *error);

/* Fills `words`. */
bool chunk_pack(struct chunk *chunk, const struct sequence_set *database,
                const struct alphabet *alphabet, struct error *error);

/* The sizes of `words` and `slot_subjects`. */
size_t chunk_stream_bytes(const struct chunk *chunk);
size_t chunk_slot_bytes(const struct chunk *chunk);

void chunk_free(struct chunk *chunk);

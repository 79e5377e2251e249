/* Groups subjects into batches. A batch takes as long as its longest subject, so subjects are
 * sorted, and the few that would leave most lanes idle are left out as loners for the pair kernel.
 */
#pragma once

#include "kernels/smith_waterman/simd/kernels.h"

/* Subjects of a database, longest first. */
struct subject_list {
    const struct sequence_set *database;
    const uint32_t *indexes;
    size_t count;
};

static inline struct sequence subject_at(struct subject_list list, size_t position)
{
    return sequence_at(list.database, list.indexes[position]);
}

/* At most `count` subjects from position `first` on. */
struct subject_list subject_range(struct subject_list list, size_t first, size_t count);

size_t count_residues(struct subject_list list);

struct batching {
    size_t lanes;
    double pair_cost; /* the pair kernel's time for one residue, where a batch's column takes 1 */
    int threads;
};

/* How many of the longest subjects to leave out, for the search to end soonest. */
size_t count_loners(struct subject_list list, struct batching batching);

/* The bytes that pack_batch writes for a list that is not empty. */
size_t batch_bytes(struct subject_list list);

/* Lays out at most VECTOR_BYTES_MAX / width subjects as `struct subject_batch` describes. */
void pack_batch(struct subject_list list, uint8_t *columns, enum width width);

/* A database in 8-bit batches of VECTOR_BYTES_MAX. Narrower vectors take a slice of each. */
struct packed_database {
    size_t loner_count;
    size_t batch_count;
    size_t *starts; /* of each batch in `columns` */
    uint8_t *columns;
    size_t bytes;
};

/* `packed` starts zeroed, and is to be freed even on failure. */
bool packed_database_build(struct packed_database *packed, struct subject_list list,
                           struct error *error);
void packed_database_free(struct packed_database *packed);

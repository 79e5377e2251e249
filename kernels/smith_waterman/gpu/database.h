/* The database on a device. If it fits, every chunk stays there. If not, chunks take turns in two
 * places, so that one can be uploaded while the other is searched. */
#pragma once

#include "backends/gpu/compute.h"
#include "kernels/smith_waterman/gpu/stream.h"

/* A chunk's room on the device. */
struct place {
    const struct chunk *chunk; /* which is there now */
    struct compute_buffer stream, slot_subjects;
};

struct gpu_database {
    struct alphabet alphabet;
    struct chunk *chunks;
    size_t chunk_count, chunk_capacity;
    struct place *places;
    size_t place_count;
    uint32_t slot_copies;
};

/* The most that a chunk holds on this device. */
size_t database_chunk_bytes(const struct device_info *limits);

/* `database` starts zeroed, and is to be freed after a failure too. */
bool database_load(struct gpu_database *database, struct compute *compute,
                   const struct sequence_set *subjects, struct error *error);

static inline struct place *database_place(const struct gpu_database *database, size_t chunk)
{
    return &database->places[chunk % database->place_count];
}

/* Uploads the chunk unless it is there. That never disturbs the chunk before it. */
const struct place *database_fetch(struct gpu_database *database, struct compute *compute,
                                   size_t chunk, struct error *error);

/* For a database of one chunk: gives each of so many queries slots that lead to scores of its own.
 */
bool database_repeat_slots(struct gpu_database *database, struct compute *compute, uint32_t queries,
                           struct error *error);

void database_free(struct gpu_database *database, struct compute *compute);

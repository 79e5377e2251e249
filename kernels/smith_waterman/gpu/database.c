#include "kernels/smith_waterman/gpu/database.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    /* For each byte of a chunk: 8 bytes of border in 32 bits, twice that if pieces overlap. */
    BORDER_FACTOR = 16,
    /* With saved registers, which take up to twice that, and jobs, scores and the profile. */
    WORKING_FACTOR = 52,
    /* A pass over this much takes a tenth of a second or so, on a GPU of any size. */
    BYTES_PER_RESIDENT_LANE = 4096,
    CHUNK_BYTES_MAX = 1 << 29,
};

size_t database_chunk_bytes(const struct device_info *limits)
{
    size_t bytes = MIN((size_t)limits->resident_lanes * BYTES_PER_RESIDENT_LANE, CHUNK_BYTES_MAX);
    bytes = MIN(bytes, limits->max_buffer_bytes / BORDER_FACTOR);
    return MIN(bytes, limits->memory_bytes / (WORKING_FACTOR + 4));
}

static bool plan_chunks(struct gpu_database *database, const struct sequence_set *subjects,
                        size_t bytes, struct error *error)
{
    for (size_t first = 0; first < subjects->count;) {
        if (!reserve(&database->chunks, &database->chunk_capacity, database->chunk_count + 1,
                     sizeof *database->chunks, error))
            return false;
        struct chunk *chunk = &database->chunks[database->chunk_count++];
        if (!chunk_plan(chunk, subjects, first, bytes, error))
            return false;
        first += chunk->subject_count;
    }
    return true;
}

static bool fits(const struct gpu_database *database, const struct device_info *limits)
{
    size_t total = 0, largest = 0;
    for (size_t i = 0; i < database->chunk_count; i++) {
        total += chunk_stream_bytes(&database->chunks[i]) + chunk_slot_bytes(&database->chunks[i]);
        largest = MAX(largest, chunk_stream_bytes(&database->chunks[i]));
    }
    return total + WORKING_FACTOR * largest <= limits->memory_bytes;
}

bool database_load(struct gpu_database *database, struct compute *compute,
                   const struct sequence_set *subjects, struct error *error)
{
    database->alphabet = alphabet_of(subjects);
    if (!plan_chunks(database, subjects, database_chunk_bytes(&compute->device), error))
        return false;

    const bool resident = database->chunk_count <= 2 || fits(database, &compute->device);
    const size_t place_count = resident ? database->chunk_count : 2;
    database->places = allocate(place_count, sizeof *database->places, error);
    if (!database->places)
        return false;
    database->place_count = place_count;

    for (size_t i = 0; i < database->chunk_count; i++) {
        struct chunk *chunk = &database->chunks[i];
        if (!chunk_pack(chunk, subjects, &database->alphabet, error))
            return false;
        if (!resident)
            continue;
        if (!database_fetch(database, compute, i, error))
            return false;
        free(chunk->words);
        chunk->words = NULL;
    }
    return true;
}

const struct place *database_fetch(struct gpu_database *database, struct compute *compute,
                                   size_t chunk, struct error *error)
{
    const struct chunk *wanted = &database->chunks[chunk];
    struct place *place = database_place(database, chunk);
    if (place->chunk == wanted)
        return place;
    if (!compute_upload(compute, &place->stream, wanted->words, chunk_stream_bytes(wanted),
                        error) ||
        !compute_upload(compute, &place->slot_subjects, wanted->slot_subjects,
                        chunk_slot_bytes(wanted), error))
        return NULL;
    place->chunk = wanted;
    return place;
}

bool database_repeat_slots(struct gpu_database *database, struct compute *compute, uint32_t queries,
                           struct error *error)
{
    const struct chunk *chunk = database->chunks;
    const size_t count = 2 * (size_t)chunk->pair_count;
    if (queries <= MAX(database->slot_copies, 1))
        return true;
    uint32_t *slots = allocate(queries * count, sizeof *slots, error);
    if (!slots)
        return false;
    for (uint32_t query = 0; query < queries; query++)
        for (size_t slot = 0; slot < count; slot++)
            slots[query * count + slot] = query * chunk->subject_count + chunk->slot_subjects[slot];
    const bool ok = compute_upload(compute, &database->places->slot_subjects, slots,
                                   queries * chunk_slot_bytes(chunk), error);
    free(slots);
    if (ok)
        database->slot_copies = queries;
    return ok;
}

void database_free(struct gpu_database *database, struct compute *compute)
{
    for (size_t i = 0; i < database->place_count; i++) {
        compute_release(compute, &database->places[i].stream);
        compute_release(compute, &database->places[i].slot_subjects);
    }
    for (size_t i = 0; i < database->chunk_count; i++)
        chunk_free(&database->chunks[i]);
    free(database->places);
    free(database->chunks);
}

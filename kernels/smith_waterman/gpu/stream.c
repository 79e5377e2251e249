#include "kernels/smith_waterman/gpu/stream.h"

#include <stdlib.h>

#include "kernels/smith_waterman/gpu/layout.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    THREADED_BYTES = 1 << 24 /* less is packed sooner than threads start */
};

struct alphabet alphabet_of(const struct sequence_set *database)
{
    _Static_assert(MATRIX_STRIDE <= 64, "a bit for each code");
    const uint64_t used = sequence_set_codes(database);
    struct alphabet alphabet = {.count = FIRST_LETTER};
    for (unsigned code = 0; code < LETTERS_MAX; code++)
        if (used >> code & 1) {
            alphabet.letters[code] = (uint8_t)alphabet.count;
            alphabet.codes[alphabet.count++] = (uint8_t)code;
        }
    return alphabet;
}

/* With room for at least one column of padding, which ends the subject. */
static uint32_t subject_steps(const struct sequence_set *database, size_t subject)
{
    return (uint32_t)(sequence_at(database, subject).length / STEP_COLUMNS + 1);
}

/* The bytes of stream that a subject takes, but for what its partner adds. */
static size_t subject_bytes(const struct sequence_set *database, size_t subject)
{
    return (size_t)subject_steps(database, subject) * STEP_BYTES / 2;
}

/* Partners add at most the length of the longest subject, because they are sorted. */
static uint32_t subjects_that_fit(const struct sequence_set *database, size_t first, size_t bytes)
{
    size_t end = first, total = 0, longest = 0;
    for (; end < database->count; end++) {
        total += subject_bytes(database, end);
        longest = MAX(longest, subject_bytes(database, end));
        if (total + longest > bytes && end > first)
            break;
    }
    return (uint32_t)(end - first);
}

bool chunk_plan(struct chunk *chunk, const struct sequence_set *database, size_t first_subject,
                size_t bytes, struct error *error)
{
    const uint32_t count = subjects_that_fit(database, first_subject, bytes);
    *chunk = (struct chunk){first_subject, count, .pair_count = DIVIDE_UP(count, 2)};
    const struct sequence_set part = {.count = count, .entries = database->entries + first_subject};
    uint32_t *order = sequence_set_by_length(&part, error);
    chunk->pair_starts = allocate(chunk->pair_count + 1, sizeof(uint32_t), error);
    chunk->slot_subjects = allocate(chunk->pair_count, 2 * sizeof(uint32_t), error);
    chunk->subject_pairs = allocate(count, sizeof(uint32_t), error);
    const bool ok = order && chunk->pair_starts && chunk->slot_subjects && chunk->subject_pairs;

    for (uint32_t slot = 0; ok && slot < 2 * chunk->pair_count; slot++) {
        const uint32_t subject = order[MIN(slot, count - 1)]; /* the odd one out pairs itself */
        const uint32_t pair = slot / 2;
        chunk->slot_subjects[slot] = subject;
        chunk->subject_pairs[subject] = pair;
        if (slot % 2 == 0)
            chunk->pair_starts[pair + 1] =
                chunk->pair_starts[pair] + subject_steps(database, first_subject + subject);
    }
    free(order);
    return ok;
}

static void pack_subject(uint32_t *words, struct sequence subject, const struct alphabet *alphabet)
{
    for (size_t start = 0; start < subject.length; start += STEP_COLUMNS) {
        uint32_t word = 0;
        for (size_t i = 0; i < MIN(STEP_COLUMNS, subject.length - start); i++)
            word |= (uint32_t)alphabet->letters[subject.residues[start + i]] << (8 * i);
        words[start / STEP_COLUMNS * 2] = word;
    }
}

bool chunk_pack(struct chunk *chunk, const struct sequence_set *database,
                const struct alphabet *alphabet, struct error *error)
{
    chunk->words = allocate_huge(chunk_stream_bytes(chunk), 1, error);
    if (!chunk->words)
        return false;
#pragma omp parallel for schedule(dynamic, 512) if (chunk_stream_bytes(chunk) > THREADED_BYTES)
    for (size_t slot = 0; slot < 2 * (size_t)chunk->pair_count; slot++) {
        const size_t first_step = chunk->pair_starts[slot / 2];
        pack_subject(chunk->words + 2 * first_step + slot % 2,
                     sequence_at(database, chunk->first_subject + chunk->slot_subjects[slot]),
                     alphabet);
    }
    return true;
}

size_t chunk_stream_bytes(const struct chunk *chunk)
{
    return (size_t)chunk->pair_starts[chunk->pair_count] * STEP_BYTES;
}

size_t chunk_slot_bytes(const struct chunk *chunk)
{
    return 2 * sizeof(uint32_t) * chunk->pair_count;
}

void chunk_free(struct chunk *chunk)
{
    free(chunk->pair_starts);
    free(chunk->slot_subjects);
    free(chunk->subject_pairs);
    free(chunk->words);
}

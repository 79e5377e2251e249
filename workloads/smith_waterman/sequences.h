/* Sequences in memory, as residue codes: indexes into a scoring's letters. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

enum {
    SEQUENCE_LENGTH_MAX = 1 << 30,
    SEQUENCE_COUNT_MAX = 2000000000,
};

/* A view; it owns nothing. The length may be 0. */
struct sequence {
    const uint8_t *residues;
    size_t length;
};

/* Sequences back to back. A zeroed set is empty and ready for use. */
struct sequence_set {
    size_t count;
    size_t residue_count;
    uint8_t *residues;
    char *names; /* NUL-terminated, back to back */
    struct sequence_entry {
        size_t start, length, name_start;
    } * entries;
    size_t names_size, residue_capacity, names_capacity, entry_capacity;
    struct sequence_set *whole; /* if this is a view of some of its sequences */
    _Atomic uint64_t codes;     /* kept for its views, once one has asked */
};

static inline struct sequence sequence_at(const struct sequence_set *set, size_t index)
{
    const struct sequence_entry *entry = &set->entries[index];
    return (struct sequence){set->residues + entry->start, entry->length};
}

static inline const char *sequence_name(const struct sequence_set *set, size_t index)
{
    return set->names + set->entries[index].name_start;
}

/* Appends a copy. Earlier views into the set are then stale. */
bool sequence_set_add(struct sequence_set *set, const char *name, struct sequence sequence,
                      struct error *error);

/* Appends residues to the last sequence. Earlier views into the set are then stale. */
bool sequence_set_extend(struct sequence_set *set, struct sequence more, struct error *error);

/* The length of the longest sequence; 0 for an empty set. */
size_t sequence_set_longest(const struct sequence_set *set);

/* A bit for each residue code that the set holds; for a view, that the whole does, so that all
 * views can share their programs. Starts threads. */
uint64_t sequence_set_codes(const struct sequence_set *set);

/* The set's indexes, longest sequence first and ties in order. The caller frees them. */
uint32_t *sequence_set_by_length(const struct sequence_set *set, struct error *error);

void sequence_set_free(struct sequence_set *set);

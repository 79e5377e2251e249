#include "workloads/smith_waterman/sequences.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    THREADED_BYTES = 1 << 24, /* less is read sooner than threads start */
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
};

bool sequence_set_add(struct sequence_set *set, const char *name, struct sequence sequence,
                      struct error *error)
{
    if (set->count == SEQUENCE_COUNT_MAX)
        return fail_input(error, "more than the limit of %d sequences", SEQUENCE_COUNT_MAX);

    const size_t name_size = strlen(name) + 1;
    if (!reserve(&set->names, &set->names_capacity, set->names_size + name_size, 1, error) ||
        !reserve(&set->entries, &set->entry_capacity, set->count + 1, sizeof *set->entries, error))
        return false;

    memcpy(set->names + set->names_size, name, name_size);
    set->entries[set->count++] = (struct sequence_entry){set->residue_count, 0, set->names_size};
    set->names_size += name_size;
    return sequence_set_extend(set, sequence, error);
}

bool sequence_set_extend(struct sequence_set *set, struct sequence more, struct error *error)
{
    struct sequence_entry *last = &set->entries[set->count - 1];
    if (more.length > SEQUENCE_LENGTH_MAX - last->length)
        return fail_input(error, "sequence %.200s is longer than the limit of %d residues",
                          sequence_name(set, set->count - 1), SEQUENCE_LENGTH_MAX);

    /* One spare residue, so that a set of empty sequences still has an array to point into. */
    const size_t residues = set->residue_count + more.length + 1;
    if (residues > set->residue_capacity) {
        if (!reserve(&set->residues, &set->residue_capacity, residues, 1, error))
            return false;
        prefer_huge_pages(set->residues, set->residue_capacity);
    }

    if (more.length > 0)
        memcpy(set->residues + set->residue_count, more.residues, more.length);
    last->length += more.length;
    set->residue_count += more.length;
    return true;
}

size_t sequence_set_longest(const struct sequence_set *set)
{
    size_t longest = 0;
    for (size_t i = 0; i < set->count; i++)
        longest = MAX(longest, set->entries[i].length);
    return longest;
}

static uint64_t find_codes(const struct sequence_set *set)
{
    uint64_t codes = 0;
#pragma omp parallel for reduction(| : codes) if (set->residue_count > THREADED_BYTES)
    for (size_t i = 0; i < set->residue_count; i++)
        codes |= 1ULL << set->residues[i];
    return codes;
}

uint64_t sequence_set_codes(const struct sequence_set *set)
{
    if (!set->whole)
        return find_codes(set);
    if (!set->whole->codes)
        set->whole->codes = find_codes(set->whole);
    return set->whole->codes;
}

static size_t shortness(const struct sequence_set *set, uint32_t index, int shift)
{
    return ~set->entries[index].length >> shift & (DIGIT_VALUES - 1);
}

static void sort_by_digit(const struct sequence_set *set, const uint32_t *from, uint32_t *to,
                          int shift)
{
    uint32_t starts[DIGIT_VALUES + 1] = {0};
    for (uint32_t i = 0; i < set->count; i++)
        starts[shortness(set, i, shift) + 1]++;
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < set->count; i++)
        to[starts[shortness(set, from[i], shift)]++] = from[i];
}

/* A radix sort: qsort would take as long as a GPU's search for a dozen queries. */
uint32_t *sequence_set_by_length(const struct sequence_set *set, struct error *error)
{
    uint32_t *order = allocate(set->count, sizeof *order, error);
    uint32_t *spare = order ? allocate(set->count, sizeof *spare, error) : NULL;
    if (!spare) {
        free(order);
        return NULL;
    }
    for (size_t i = 0; i < set->count; i++)
        order[i] = (uint32_t)i;
    const size_t longest = sequence_set_longest(set);
    for (int shift = 0; longest >> shift; shift += DIGIT_BITS) {
        sort_by_digit(set, order, spare, shift);
        memcpy(order, spare, set->count * sizeof *order);
    }
    free(spare);
    return order;
}

void sequence_set_free(struct sequence_set *set)
{
    free(set->residues);
    free(set->names);
    free(set->entries);
    *set = (struct sequence_set){0};
}

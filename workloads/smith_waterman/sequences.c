#include "workloads/smith_waterman/sequences.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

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
    if (!reserve(&set->residues, &set->residue_capacity, residues, 1, error))
        return false;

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

static int longest_first(const void *left, const void *right, void *context)
{
    const struct sequence_entry *entries = context;
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    if (entries[a].length != entries[b].length)
        return entries[a].length > entries[b].length ? -1 : 1;
    return COMPARE(a, b);
}

uint32_t *sequence_set_by_length(const struct sequence_set *set, struct error *error)
{
    uint32_t *order = allocate(set->count, sizeof *order, error);
    if (!order)
        return NULL;
    for (size_t i = 0; i < set->count; i++)
        order[i] = (uint32_t)i;
    qsort_r(order, set->count, sizeof *order, longest_first, set->entries);
    return order;
}

void sequence_set_free(struct sequence_set *set)
{
    free(set->residues);
    free(set->names);
    free(set->entries);
    *set = (struct sequence_set){0};
}

/* Most files have only small numbers. Each of those is its own index, and a bitmap tells its rank.
 * Large ones are counted on from there, and found by open addressing in slots that are at most two
 * thirds full. */
#include "workloads/bfs/number_table.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/random.h"

enum {
    SMALL_END = 1 << 27, /* a bitmap of 16 MiB at the most */
    LOOK_AHEAD = 24,
};

struct number_slot {
    uint64_t number;
    uint32_t index;
    bool is_used;
};

static size_t home_of(const struct number_table *table, uint64_t number)
{
    return random_next(&(struct random){number}) & (table->slot_count - 1);
}

/* The number's slot, or the free one where it belongs. */
static struct number_slot *find_slot(const struct number_table *table, uint64_t number)
{
    size_t place = home_of(table, number);
    while (table->slots[place].is_used && table->slots[place].number != number)
        place = (place + 1) & (table->slot_count - 1);
    return &table->slots[place];
}

static bool grow_slots(struct number_table *table, struct error *error)
{
    const size_t old_count = table->slot_count, count = MAX(2 * old_count, 64);
    struct number_slot *old = table->slots, *slots = allocate_huge(count, sizeof *slots, error);
    if (!slots)
        return false;
    table->slots = slots;
    table->slot_count = count;
    for (size_t i = 0; old && i < old_count; i++)
        if (old[i].is_used)
            *find_slot(table, old[i].number) = old[i];
    free(old);
    return true;
}

static bool index_large(struct number_table *table, uint64_t *number, struct error *error)
{
    const bool is_full = !table->slots || 3 * table->large_count >= 2 * table->slot_count;
    if (is_full && !grow_slots(table, error))
        return false;
    struct number_slot *slot = find_slot(table, *number);
    if (!slot->is_used) {
        *slot = (struct number_slot){*number, (uint32_t)table->large_count++, true};
        table->count++;
    }
    *number = SMALL_END + (uint64_t)slot->index;
    return true;
}

static bool note_small(struct number_table *table, uint64_t number, struct error *error)
{
    const size_t word = number / 64, known = table->small_words;
    if (word >= known) {
        if (!reserve(&table->small, &table->small_words, word + 1, sizeof *table->small, error))
            return false;
        memset(table->small + known, 0, (table->small_words - known) * sizeof *table->small);
    }
    table->count += !(table->small[word] >> number % 64 & 1);
    table->small[word] |= 1ULL << number % 64;
    return true;
}

bool number_table_index(struct number_table *table, uint64_t *numbers, size_t count,
                        struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (table->slots && i + LOOK_AHEAD < count)
            __builtin_prefetch(&table->slots[home_of(table, numbers[i + LOOK_AHEAD])]);
        if (numbers[i] < SMALL_END ? !note_small(table, numbers[i], error)
                                   : !index_large(table, &numbers[i], error))
            return false;
    }
    return true;
}

static int by_number(const void *a, const void *b)
{
    return COMPARE(((const struct number_slot *)a)->number,
                   ((const struct number_slot *)b)->number);
}

/* Lists the numbers in order. `ranks` gets the vertex that each word of the bitmap starts with, and
 * after those the vertex of each large number. */
static void rank_numbers(struct number_table *table, uint64_t *numbers, uint32_t *ranks)
{
    uint32_t vertex = 0;
    for (size_t word = 0; word < table->small_words; word++) {
        ranks[word] = vertex;
        for (uint64_t left = table->small[word]; left; left &= left - 1)
            numbers[vertex++] = 64 * word + (uint64_t)__builtin_ctzll(left);
    }
    struct number_slot *slots = table->slots;
    for (size_t i = 0, kept = 0; i < table->slot_count; i++)
        if (slots[i].is_used)
            slots[kept++] = slots[i];
    if (slots)
        qsort(slots, table->large_count, sizeof *slots, by_number);
    for (size_t i = 0; slots && i < table->large_count; i++) {
        ranks[table->small_words + slots[i].index] = vertex;
        numbers[vertex++] = slots[i].number;
    }
}

static uint32_t vertex_of(const struct number_table *table, const uint32_t *ranks, uint32_t index)
{
    if (index >= SMALL_END)
        return ranks[table->small_words + index - SMALL_END];
    const uint64_t below = table->small[index / 64] & ((1ULL << index % 64) - 1);
    return ranks[index / 64] + (uint32_t)__builtin_popcountll(below);
}

bool number_table_finish(struct number_table *table, struct arc_list *list, struct error *error)
{
    list->vertex_count = table->count;
    uint64_t *numbers = list->numbering.numbers = allocate(table->count, sizeof *numbers, error);
    uint32_t *ranks =
        numbers ? allocate_huge(table->small_words + table->large_count, sizeof *ranks, error)
                : NULL;
    if (!ranks)
        return false;
    rank_numbers(table, numbers, ranks);
    for (struct arc *arc = list->arcs; arc < list->arcs + list->count; arc++)
        *arc = (struct arc){vertex_of(table, ranks, arc->from), vertex_of(table, ranks, arc->to)};
    free(ranks);
    return true;
}

void number_table_free(struct number_table *table)
{
    free(table->small);
    free(table->slots);
}

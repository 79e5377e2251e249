/* Open addressing, at most two thirds full. */
#include "workloads/bfs/number_table.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/random.h"

enum {
    LOOK_AHEAD = 24
};

struct number_slot {
    uint64_t number;
    uint32_t index;
    bool is_used;
};

static size_t home_of(const struct number_table *table, uint64_t number)
{
    return random_next(&(struct random){number}) & (table->capacity - 1);
}

/* The number's slot, or the free one where it belongs. */
static struct number_slot *find_slot(const struct number_table *table, uint64_t number)
{
    size_t place = home_of(table, number);
    while (table->slots[place].is_used && table->slots[place].number != number)
        place = (place + 1) & (table->capacity - 1);
    return &table->slots[place];
}

static bool grow(struct number_table *table, struct error *error)
{
    struct number_table grown = {NULL, MAX(2 * table->capacity, 64), table->count};
    if (!(grown.slots = allocate_huge(grown.capacity, sizeof *grown.slots, error)))
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].is_used)
            *find_slot(&grown, table->slots[i].number) = table->slots[i];
    free(table->slots);
    *table = grown;
    return true;
}

bool number_table_index(struct number_table *table, uint64_t *numbers, size_t count,
                        struct error *error)
{
    while (3 * (table->count + count) >= 2 * table->capacity)
        if (!grow(table, error))
            return false;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            __builtin_prefetch(&table->slots[home_of(table, numbers[i + LOOK_AHEAD])]);
        struct number_slot *slot = find_slot(table, numbers[i]);
        if (!slot->is_used)
            *slot = (struct number_slot){numbers[i], table->count++, true};
        numbers[i] = slot->index;
    }
    return true;
}

static int by_number(const void *a, const void *b)
{
    return COMPARE(((const struct number_slot *)a)->number,
                   ((const struct number_slot *)b)->number);
}

bool number_table_finish(struct number_table *table, struct arc_list *list, struct error *error)
{
    struct number_slot *slots = table->slots;
    for (size_t i = 0, kept = 0; i < table->capacity; i++)
        if (slots[i].is_used)
            slots[kept++] = slots[i];
    qsort(slots, table->count, sizeof *slots, by_number);

    list->vertex_count = table->count;
    uint64_t *numbers = list->numbering.numbers = allocate(table->count, sizeof *numbers, error);
    uint32_t *vertices = numbers ? allocate_huge(table->count, sizeof *vertices, error) : NULL;
    if (!vertices)
        return false;
    for (uint32_t vertex = 0; vertex < table->count; vertex++) {
        numbers[vertex] = slots[vertex].number;
        vertices[slots[vertex].index] = vertex;
    }
    for (size_t i = 0; i < list->count; i++)
        list->arcs[i] = (struct arc){vertices[list->arcs[i].from], vertices[list->arcs[i].to]};
    free(vertices);
    return true;
}

void number_table_free(struct number_table *table)
{
    free(table->slots);
}

/* Gives each of an edge list's vertex numbers an index, in memory that depends on how many there
 * are and not on how large. */
#pragma once

#include "workloads/bfs/graph.h"

/* Starts zeroed. */
struct number_table {
    struct number_slot *slots;
    size_t capacity; /* a power of two */
    uint32_t count;
};

/* Replaces each number by its index: 0 for the first that the table ever saw, and so on. Several
 * hundred at a time are much faster than a few. */
bool number_table_index(struct number_table *table, uint64_t *numbers, size_t count,
                        struct error *error);

/* Turns a list of arcs between such indexes into one whose vertices are in the order of their
 * numbers. After this the table can only be freed. */
bool number_table_finish(struct number_table *table, struct arc_list *list, struct error *error);

void number_table_free(struct number_table *table);

/* Puts an edge list's vertex numbers in order, in memory that depends on how many there are and
 * not on how large. */
#pragma once

#include "workloads/bfs/graph.h"

/* Starts zeroed. */
struct number_table {
    uint32_t count;  /* of different numbers */
    uint64_t *small; /* a bitmap */
    size_t small_words;
    struct number_slot *slots; /* a hash table of the others */
    size_t slot_count, large_count;
};

/* Replaces each number by an index of 32 bits. Hundreds at a time are much faster than a few. */
bool number_table_index(struct number_table *table, uint64_t *numbers, size_t count,
                        struct error *error);

/* Turns a list of arcs between such indexes into one whose vertices are in the order of their
 * numbers. After this the table can only be freed. */
bool number_table_finish(struct number_table *table, struct arc_list *list, struct error *error);

void number_table_free(struct number_table *table);

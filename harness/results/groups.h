/* Sorts records into groups, without comparing each with every other. */
#pragma once

#include "harness/results/results.h"

/* Records of one `struct results`, in its order. */
struct record_group {
    const struct record **records;
    size_t count;
};

/* The caller frees `all->records`. */
bool records_list(struct record_group *all, const struct results *results, struct error *error);

/* Like strcmp. */
typedef int record_order(const struct record *a, const struct record *b);

/* The groups of records that `order` finds equal, in the order of their first records. They are
 * one allocation, which the caller frees. */
struct record_group *records_group(struct record_group all, record_order *order, size_t *count,
                                   struct error *error);

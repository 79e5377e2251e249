#include "harness/results/groups.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

bool records_list(struct record_group *all, const struct results *results, struct error *error)
{
    all->count = results->record_count;
    all->records = allocate(all->count, sizeof(const struct record *), error);
    for (size_t i = 0; all->records && i < all->count; i++)
        all->records[i] = &results->records[i];
    return all->records;
}

static int by_order_then_place(const void *left, const void *right, void *order)
{
    const struct record *a = *(const struct record *const *)left;
    const struct record *b = *(const struct record *const *)right;
    const int given = (*(record_order **)order)(a, b);
    return given ? given : COMPARE(a, b);
}

static int by_first_record(const void *left, const void *right)
{
    const struct record_group *a = left, *b = right;
    return COMPARE(a->records[0], b->records[0]);
}

struct record_group *records_group(struct record_group all, record_order *order, size_t *count,
                                   struct error *error)
{
    const size_t pointer_size = sizeof(const struct record *);
    struct record_group *groups = allocate(all.count, sizeof *groups + pointer_size, error);
    if (!groups)
        return NULL;
    const struct record **sorted =
        memcpy(groups + all.count, all.records, all.count * pointer_size);
    qsort_r(sorted, all.count, pointer_size, by_order_then_place, &order);

    *count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (i == 0 || order(sorted[i - 1], sorted[i]) != 0)
            groups[(*count)++].records = &sorted[i];
        groups[*count - 1].count++;
    }
    qsort(groups, *count, sizeof *groups, by_first_record);
    return groups;
}

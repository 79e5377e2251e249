/* Which configuration of the new results continues which of the base's. */
#include "harness/analysis/tracking/comparison.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

/* A configuration that failed early may not have learnt its settings, and then fits any. */
static bool same_tunable(const struct record *a, const struct record *b, enum tunable t)
{
    return a->tunables[t] == b->tunables[t] || (a->is_default[t] && b->is_default[t]) ||
           (a->status != STATUS_OK && !a->tunables[t]) ||
           (b->status != STATUS_OK && !b->tunables[t]);
}

static bool same_kernel(const struct record *a, const struct record *b)
{
    if (!a->kernel || !b->kernel)
        return (a->kernel ? b : a)->status != STATUS_OK;
    return strcmp(a->kernel, b->kernel) == 0 || (a->is_default_kernel && b->is_default_kernel);
}

/* Whether two configurations of one placement, asked for in different words, are the same: a value
 * that one states may be the other's default, and the instruction set may have changed. */
static bool are_alike(const struct record *a, const struct record *b)
{
    for (enum tunable t = 0; t < TUNABLE_COUNT; t++)
        if (!same_tunable(a, b, t))
            return false;
    return same_kernel(a, b);
}

/* Both lists are sorted, so one pass pairs the equal ones and leaves the whole in order. */
static void pair_equal(struct comparison *comparison)
{
    const struct tracked_configuration *base = comparison->base.items, *new = comparison->new.items;
    const struct tracked_configuration *base_end = base + comparison->base.count;
    const struct tracked_configuration *new_end = new + comparison->new.count;
    while (base < base_end || new < new_end) {
        int order = (base == base_end) - (new == new_end);
        order = order ? order : configuration_order(&base->identity, &new->identity);
        struct difference *difference = &comparison->differences[comparison->count++];
        difference->base = order <= 0 ? base++ : NULL;
        difference->new = order >= 0 ? new ++ : NULL;
    }
}

/* Gives a base's configuration the first of its placement that is alike, single and new. */
static void pair_alike(struct difference *single, struct difference *placement,
                       const struct difference *placement_end)
{
    const struct record *record = single->base->records[0];
    for (struct difference *other = placement; other < placement_end; other++)
        if (!other->base && other->new &&are_alike(record, other->new->records[0])) {
            single->new = other->new;
            other->new = NULL;
            return;
        }
}

bool comparison_match(struct comparison *comparison, struct error *error)
{
    struct difference *all =
        allocate(comparison->base.count + comparison->new.count, sizeof *all, error);
    if (!all)
        return false;
    comparison->differences = all;
    pair_equal(comparison);

    const size_t count = comparison->count;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && placement_order(difference_identity(&all[first]),
                                              difference_identity(&all[end])) == 0)
            end++;
        for (size_t i = first; i < end; i++)
            if (all[i].base && !all[i].new)
                pair_alike(&all[i], &all[first], &all[end]);
    }

    comparison->count = 0;
    for (size_t i = 0; i < count; i++)
        if (all[i].base || all[i].new)
            all[comparison->count++] = all[i];
    return true;
}

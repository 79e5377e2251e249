#include "harness/analysis/tracking/configurations.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

static int by_configuration(const void *left, const void *right)
{
    const struct identity *a = left, *b = right;
    const int order = configuration_order(a, b);
    return order ? order : COMPARE(a->record, b->record);
}

bool configurations_group(struct configurations *configurations, const struct results *results,
                          enum isa_rule rule, struct error *error)
{
    const size_t count = results->record_count;
    configurations->records = allocate(count, sizeof(const struct record *), error);
    configurations->items = allocate(count, sizeof *configurations->items, error);
    if (!configurations->records || !configurations->items)
        return false;
    struct identity *identities = allocate(count, sizeof *identities, error);
    if (!identities)
        return false;

    for (size_t i = 0; i < count; i++)
        identities[i] = identity_of(&results->records[i], results, rule);
    qsort(identities, count, sizeof *identities, by_configuration);
    for (size_t i = 0; i < count; i++) {
        configurations->records[i] = identities[i].record;
        if (i == 0 || configuration_order(&identities[i - 1], &identities[i]) != 0)
            configurations->items[configurations->count++] =
                (struct tracked_configuration){identities[i], &configurations->records[i], 0};
        configurations->items[configurations->count - 1].record_count++;
    }
    free(identities);
    return true;
}

void configurations_free(struct configurations *configurations)
{
    free(configurations->items);
    free(configurations->records);
    *configurations = (struct configurations){0};
}

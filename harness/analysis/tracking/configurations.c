#include "harness/analysis/tracking/configurations.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

static int by_configuration(const void *left, const void *right)
{
    const struct identity *a = left, *b = right;
    const int order = configuration_order(a, b);
    return order ? order : COMPARE(a->record, b->record);
}

static int by_device_in_run(const void *left, const void *right)
{
    const struct identity *a = left, *b = right;
    int order = strcmp(a->record->run, b->record->run);
    order = order ? order : strcmp(a->record->backend, b->record->backend);
    return order ? order : strcmp(a->device.text, b->device.text);
}

/* Two devices of one run are two, even if only a version tells their names apart. */
static void keep_apart_within_runs(struct identity *identities, size_t count)
{
    qsort(identities, count, sizeof *identities, by_device_in_run);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const char *name = identities[first].record->device.name;
        bool are_several = false;
        for (; end < count && by_device_in_run(&identities[first], &identities[end]) == 0; end++)
            are_several |= strcmp(name, identities[end].record->device.name) != 0;
        for (size_t i = first; are_several && i < end; i++)
            identities[i].device = names_model(identities[i].record->device.name, NULL);
    }
}

bool configurations_group(struct configurations *configurations, const struct results *results,
                          struct identity_rules rules, struct error *error)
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
        identities[i] = identity_of(&results->records[i], results, rules);
    if (rules.spans_versions)
        keep_apart_within_runs(identities, count);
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

#include "harness/present/text/troubles.h"

#include <stdlib.h>
#include <string.h>

#include "harness/results/identity.h"
#include "support/message.h"

/* Skipped configurations differ only in their figures; other causes are each worth a line. */
static int by_trouble(const struct record *a, const struct record *b)
{
    int order = COMPARE(a->status, b->status);
    order = order ? order : strcmp(a->backend, b->backend);
    order = order ? order : device_order(a, b);
    if (order || a->status == STATUS_SKIPPED || a->status == STATUS_WRONG)
        return order;
    return strcmp(or_empty(a->reason), or_empty(b->reason));
}

static void print_skips(const struct record_group *troubles, size_t count, size_t total)
{
    size_t skipped = 0;
    char names[256] = "";
    for (const struct record_group *trouble = troubles; trouble < troubles + count; trouble++) {
        const struct record *record = trouble->records[0];
        if (record->status != STATUS_SKIPPED)
            continue;
        skipped += trouble->count;
        if (!strstr(names, record->backend))
            message_append(names, sizeof names, ", ", "%s", record->backend);
    }
    if (skipped > 0)
        printf("Skipped to keep within --budget: %zu of %zu configurations, on %s.\n", skipped,
               total, names);
}

bool troubles_print(struct record_group all, bool sums_up_skips, struct error *error)
{
    size_t count;
    struct record_group *troubles = records_group(all, by_trouble, &count, error);
    if (!troubles)
        return false;
    for (const struct record_group *trouble = troubles; trouble < troubles + count; trouble++) {
        const struct record *record = trouble->records[0];
        if (record->status != STATUS_OK && !(sums_up_skips && record->status == STATUS_SKIPPED))
            printf("%s on %s: %zu %s; %s%s\n", record->backend, device_title(record).text,
                   trouble->count, status_name(record->status),
                   trouble->count > 1 ? "the first: " : "", or_empty(record->reason));
    }
    if (sums_up_skips)
        print_skips(troubles, count, all.count);
    free(troubles);
    return true;
}

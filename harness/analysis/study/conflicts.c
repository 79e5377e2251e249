/* Checks that all records of a task agree on its checksum, whichever datasets they are in. */
#include <stdlib.h>

#include "harness/analysis/study/arrange.h"
#include "support/memory.h"

static int compare_by_task(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    int order = COMPARE(a->record->size, b->record->size);
    order = order ? order : strcmp(a->record->workload_id, b->record->workload_id);
    order = order ? order : COMPARE(a->implementation, b->implementation);
    return order ? order : COMPARE(a->record, b->record);
}

static void check_task(struct study *study, const struct entry *entries, size_t count)
{
    const struct entry *first = NULL;
    for (const struct entry *entry = entries; entry < entries + count; entry++) {
        if (entry->record->status != STATUS_OK || !entry->record->checksum)
            continue;
        first = first ? first : entry;
        if (strcmp(first->record->checksum, entry->record->checksum) != 0) {
            study->conflicts[study->conflict_count++] = (struct conflict){*first, *entry};
            return;
        }
    }
}

bool arrange_conflicts(struct study *study, struct error *error)
{
    study->conflicts = allocate(study->entry_count, sizeof *study->conflicts, error);
    if (!study->conflicts)
        return false;
    qsort(study->entries, study->entry_count, sizeof *study->entries, compare_by_task);
    for (size_t start = 0, end = 0; start < study->entry_count; start = end) {
        const char *id = study->entries[start].record->workload_id;
        while (end < study->entry_count && strcmp(study->entries[end].record->workload_id, id) == 0)
            end++;
        check_task(study, &study->entries[start], end - start);
    }
    return true;
}

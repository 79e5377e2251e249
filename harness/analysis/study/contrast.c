#include "harness/analysis/study/contrast.h"

#include <string.h>

#include "support/basics.h"

struct contrast choice_contrast(const struct choice *own, const struct choice *other,
                                const struct dataset *dataset)
{
    struct contrast contrast = {0};
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *a = choice_best(own, task), *b = choice_best(other, task);
        if (a && b) {
            total_add(&contrast.own, a);
            total_add(&contrast.other, b);
        }
    }
    const struct interval a = total_rate(&contrast.own), b = total_rate(&contrast.other);
    contrast.ratio = a.median / b.median;
    contrast.is_tie = a.low <= b.high && b.low <= a.high;
    return contrast;
}

static bool is_counted(const struct choice *choice, const struct record *record)
{
    return record_is_measured(record) && choice_allows(choice, record);
}

static bool is_task_swept(const struct choice *choice, enum tunable tunable, size_t task)
{
    size_t count;
    const struct entry *entries = series_entries(choice->series, task, &count);
    for (size_t i = 0; i < count; i++) {
        const struct record *a = entries[i].record;
        for (size_t j = 0; j < i && is_counted(choice, a); j++) {
            const struct record *b = entries[j].record;
            if (a->tunables[tunable] != b->tunables[tunable] && is_counted(choice, b) &&
                strcmp(or_empty(a->kernel), or_empty(b->kernel)) == 0)
                return true;
        }
    }
    return false;
}

bool choice_is_swept(const struct choice *choice, enum tunable tunable,
                     const struct dataset *dataset)
{
    for (size_t task = 0; task < dataset->task_count; task++)
        if (is_task_swept(choice, tunable, task))
            return true;
    return false;
}

static const struct record *any_measured(const struct series *series)
{
    for (size_t i = 0; i < series->entry_count; i++)
        if (record_is_measured(series->entries[i].record))
            return series->entries[i].record;
    return NULL;
}

bool series_is_api(const struct series *series)
{
    const struct record *record = any_measured(series);
    return record && record->is_gpu_api;
}

const struct series *platform_native(const struct platform *platform)
{
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct record *record = any_measured(&platform->series[i]);
        if (record && record->is_native)
            return &platform->series[i];
    }
    return NULL;
}

#include "harness/analysis/study/totals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

bool choice_allows(const struct choice *choice, const struct record *record)
{
    if (choice->kernel_class != KERNEL_ANY &&
        record_is_portable(record) != (choice->kernel_class == KERNEL_PORTABLE))
        return false;
    if (choice->kernel && (!record->kernel || strcmp(choice->kernel, record->kernel) != 0))
        return false;
    return !choice->value || choice->value == record->tunables[choice->tunable];
}

const struct entry *series_entries(const struct series *series, size_t task, size_t *count)
{
    size_t first = 0;
    for (size_t end = series->entry_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (series->entries[middle].task < task)
            first = middle + 1;
        else
            end = middle;
    }
    *count = 0;
    while (first + *count < series->entry_count && series->entries[first + *count].task == task)
        ++*count;
    return &series->entries[first];
}

const struct record *choice_best(const struct choice *choice, size_t task)
{
    size_t count;
    const struct entry *entries = series_entries(choice->series, task, &count);
    const struct record *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct record *record = entries[i].record;
        if (record_is_measured(record) && choice_allows(choice, record) &&
            (!best || record->rate.median > best->rate.median))
            best = record;
    }
    return best;
}

struct interval record_rate(const struct record *record)
{
    const struct interval *rate = &record->rate;
    return (struct interval){rate->median, rate->low > 0 ? rate->low : rate->median,
                             fmax(rate->high, rate->median)};
}

void total_add(struct total *total, const struct record *record)
{
    const struct interval rate = record_rate(record);
    const double work = (double)record->work;
    total->task_count++;
    total->work += (double)record->work;
    total->median_time += work / rate.median;
    total->longest_time += work / rate.low;
    total->shortest_time += work / rate.high;
}

struct interval total_rate(const struct total *total)
{
    if (total->task_count == 0)
        return (struct interval){NAN, NAN, NAN};
    const double work = total->work;
    return (struct interval){work / total->median_time, work / total->longest_time,
                             work / total->shortest_time};
}

struct total choice_total(const struct choice *choice, const struct dataset *dataset)
{
    struct total total = {0};
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(choice, task);
        if (best)
            total_add(&total, best);
    }
    return total;
}

int choice_threads(const struct choice *choice, const struct dataset *dataset)
{
    int threads = 0;
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(choice, task);
        if (best)
            threads = MAX(threads, best->tunables[TUNABLE_THREADS]);
    }
    return threads;
}

bool choice_set_open(struct choice_set *set, const struct platform *platform, struct error *error)
{
    *set = (struct choice_set){0};
    set->items = allocate(platform->entry_count, sizeof *set->items, error);
    return set->items != NULL;
}

void choice_set_close(struct choice_set *set)
{
    free(set->items);
}

/* The lowest measured value above `previous`, or 0. */
static int next_value(const struct choice *choice, enum tunable tunable, int previous)
{
    int next = 0;
    for (size_t i = 0; i < choice->series->entry_count; i++) {
        const struct record *record = choice->series->entries[i].record;
        const int value = record->tunables[tunable];
        if (value > previous && (!next || value < next) && record_is_measured(record) &&
            choice_allows(choice, record))
            next = value;
    }
    return next;
}

void choice_set_add_values(struct choice_set *set, struct choice choice, enum tunable tunable)
{
    for (int value = next_value(&choice, tunable, 0); value;
         value = next_value(&choice, tunable, value)) {
        struct totalled_choice *added = &set->items[set->count++];
        *added = (struct totalled_choice){.choice = choice};
        added->choice.tunable = tunable;
        added->choice.value = value;
    }
}

static void add_kernels_of_class(struct choice_set *set, const struct choice *choice)
{
    const size_t first = set->count;
    for (size_t i = 0; i < choice->series->entry_count; i++) {
        const struct record *record = choice->series->entries[i].record;
        bool is_new = record->kernel && record_is_measured(record) && choice_allows(choice, record);
        for (size_t j = first; j < set->count && is_new; j++)
            is_new = strcmp(set->items[j].choice.kernel, record->kernel) != 0;
        if (is_new) {
            struct totalled_choice *added = &set->items[set->count++];
            *added = (struct totalled_choice){.choice = *choice};
            added->choice.kernel = record->kernel;
        }
    }
}

void choice_set_add_kernels(struct choice_set *set, const struct series *series)
{
    add_kernels_of_class(set, &(struct choice){.series = series, .kernel_class = KERNEL_PORTABLE});
    add_kernels_of_class(set, &(struct choice){.series = series, .kernel_class = KERNEL_TUNED});
}

static size_t count_measuring(const struct choice_set *set, size_t task)
{
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++)
        count += choice_best(&set->items[i].choice, task) != NULL;
    return count;
}

static void drop_outsiders(struct choice_set *set, const struct dataset *dataset)
{
    size_t anchor = 0, most = 0;
    for (size_t task = 0; task < dataset->task_count; task++) {
        const size_t count = count_measuring(set, task);
        if (count >= most) {
            most = count;
            anchor = task;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++)
        if (choice_best(&set->items[i].choice, anchor))
            set->items[kept++] = set->items[i];
    set->count = kept;
}

void choice_set_total(struct choice_set *set, const struct dataset *dataset)
{
    drop_outsiders(set, dataset);
    set->task_count = 0;
    for (size_t task = 0; task < dataset->task_count && set->count > 0; task++) {
        if (count_measuring(set, task) < set->count)
            continue;
        set->task_count++;
        for (size_t i = 0; i < set->count; i++) {
            struct totalled_choice *item = &set->items[i];
            total_add(&item->total, choice_best(&item->choice, task));
        }
    }
}

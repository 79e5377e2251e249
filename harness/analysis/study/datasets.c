/* Gathers the tasks that share a dataset_id. Those of one sweep always stay together. Another sweep
 * joins them unless it has a different workload_id at a size that they have, as another seed gives.
 */
#include <stdlib.h>

#include "harness/analysis/study/arrange.h"
#include "support/memory.h"

/* The entries of one run on one dataset_id, with those of its plan's other shards and resumptions.
 */
struct sweep {
    struct entry *entries;
    size_t entry_count;
    const struct record **tasks; /* as a dataset's */
    size_t task_count;
};

static int compare_tasks(const void *left, const void *right)
{
    const struct record *a = *(const struct record *const *)left;
    const struct record *b = *(const struct record *const *)right;
    const int order = COMPARE(a->size, b->size);
    return order ? order : strcmp(a->workload_id, b->workload_id);
}

static const struct record **find_task(const struct record *record, const struct record **tasks,
                                       size_t count)
{
    return count ? bsearch(&record, tasks, count, sizeof(const struct record *), compare_tasks)
                 : NULL;
}

/* In files without plan_id and dataset_id, the run and the dataset's size stand in. */
static int compare_sweeps(const struct entry *a, const struct entry *b)
{
    int order = compare_texts(a->run->plan_id, b->run->plan_id);
    if (!order && !(a->run->plan_id && b->run->plan_id))
        order = COMPARE(a->run, b->run);
    order = order ? order : compare_texts(a->record->dataset_id, b->record->dataset_id);
    if (!order && !(a->record->dataset_id && b->record->dataset_id))
        order = COMPARE(record_dataset_size(a->record), record_dataset_size(b->record));
    return order;
}

static int compare_by_sweep(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    int order = compare_sweeps(a, b);
    order = order ? order : compare_tasks(&a->record, &b->record);
    return order ? order : COMPARE(a->record, b->record);
}

/* `tasks` is room for one of each entry. Returns the number of sweeps. */
static size_t cut_sweeps(struct study *study, struct sweep *sweeps, const struct record **tasks)
{
    qsort(study->entries, study->entry_count, sizeof *study->entries, compare_by_sweep);
    size_t count = 0;
    for (size_t i = 0; i < study->entry_count; i++) {
        struct entry *entry = &study->entries[i];
        const bool is_first = i == 0 || compare_sweeps(entry - 1, entry) != 0;
        if (is_first)
            sweeps[count++] = (struct sweep){.entries = entry, .tasks = &tasks[i]};
        struct sweep *sweep = &sweeps[count - 1];
        sweep->entry_count++;
        if (is_first || compare_tasks(&entry[-1].record, &entry->record) != 0)
            sweep->tasks[sweep->task_count++] = entry->record;
    }
    return count;
}

/* The largest first, so that a sweep of a few tasks finds the one that has them all. */
static int compare_by_size(const void *left, const void *right)
{
    const struct sweep *a = left, *b = right;
    const int order = COMPARE(b->task_count, a->task_count);
    return order ? order : COMPARE(a->tasks[0], b->tasks[0]);
}

/* Whether the dataset has a task of this size that the sweep does not. */
static bool has_other_of_size(const struct dataset *dataset, const struct sweep *sweep,
                              uint64_t size)
{
    for (size_t i = 0; i < dataset->task_count; i++)
        if (dataset->tasks[i]->size == size &&
            !find_task(dataset->tasks[i], sweep->tasks, sweep->task_count))
            return true;
    return false;
}

/* 0 if the sweep does not belong there. Each task that they share adds 1. */
static size_t rate_fit(const struct dataset *dataset, const struct sweep *sweep)
{
    const char *own = sweep->tasks[0]->dataset_id, *other = dataset->tasks[0]->dataset_id;
    if (own && other && strcmp(own, other) != 0)
        return 0;
    size_t fit = own && other;
    for (size_t i = 0; i < sweep->task_count; i++) {
        if (find_task(sweep->tasks[i], dataset->tasks, dataset->task_count))
            fit++;
        else if (has_other_of_size(dataset, sweep, sweep->tasks[i]->size))
            return 0;
    }
    return fit;
}

static struct dataset *find_dataset(struct study *study, const struct sweep *sweep)
{
    size_t best = study->dataset_count, best_fit = 0;
    for (size_t i = 0; i < study->dataset_count; i++) {
        const size_t fit = rate_fit(&study->datasets[i], sweep);
        if (fit > best_fit) {
            best = i;
            best_fit = fit;
        }
    }
    if (best_fit == 0)
        study->datasets[study->dataset_count++].run = sweep->entries->run;
    return &study->datasets[best];
}

static bool add_sweep(struct study *study, const struct sweep *sweep, struct error *error)
{
    struct dataset *dataset = find_dataset(study, sweep);
    const size_t known = dataset->task_count;
    if (!reserve(&dataset->tasks, &dataset->task_capacity, known + sweep->task_count,
                 sizeof(const struct record *), error))
        return false;
    for (size_t i = 0; i < sweep->task_count; i++)
        if (!find_task(sweep->tasks[i], dataset->tasks, known))
            dataset->tasks[dataset->task_count++] = sweep->tasks[i];
    qsort(dataset->tasks, dataset->task_count, sizeof(const struct record *), compare_tasks);
    for (size_t i = 0; i < sweep->entry_count; i++)
        sweep->entries[i].dataset = (size_t)(dataset - study->datasets);
    return true;
}

static void number_tasks(struct study *study)
{
    for (size_t i = 0; i < study->entry_count; i++) {
        struct entry *entry = &study->entries[i];
        const struct dataset *dataset = &study->datasets[entry->dataset];
        entry->task = (size_t)(find_task(entry->record, dataset->tasks, dataset->task_count) -
                               dataset->tasks);
    }
}

bool arrange_datasets(struct study *study, struct error *error)
{
    struct sweep *sweeps = allocate(study->entry_count, sizeof *sweeps, error);
    const struct record **tasks =
        allocate(study->entry_count, sizeof(const struct record *), error);
    study->datasets = allocate(study->entry_count, sizeof *study->datasets, error);
    bool ok = sweeps && tasks && study->datasets;
    if (ok) {
        const size_t count = cut_sweeps(study, sweeps, tasks);
        qsort(sweeps, count, sizeof *sweeps, compare_by_size);
        for (size_t i = 0; i < count && ok; i++)
            ok = add_sweep(study, &sweeps[i], error);
    }
    if (ok)
        number_tasks(study);
    free(sweeps);
    free(tasks);
    return ok;
}

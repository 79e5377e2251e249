#include "harness/present/text/ranking.h"

#include <stdlib.h>
#include <string.h>

#include "harness/analysis/study/portability.h"
#include "harness/present/text/rows.h"
#include "harness/present/text/troubles.h"
#include "harness/results/identity.h"
#include "support/display.h"
#include "support/memory.h"
#include "support/terminal.h"

/* A backend's best row on a device, whichever dataset that is on: a small one would not fill a GPU,
 * and a slow driver is given no other. */
struct standing {
    struct row row;
    size_t task_count; /* of its dataset */
};

struct ranking {
    struct standing *entries;
    size_t count;
};

static double rate_of(const struct standing *entry)
{
    return entry->row.work / entry->row.time;
}

static int by_rate(const void *left, const void *right)
{
    return COMPARE(rate_of(right), rate_of(left));
}

static bool is_whole(const struct standing *entry)
{
    return entry->row.ok_count >= entry->task_count;
}

static void enter(struct ranking *ranking, const struct standing *entry)
{
    struct standing *rival = ranking->entries, *end = rival + ranking->count;
    while (rival < end && !same_backend_and_device(rival->row.first, entry->row.first))
        rival++;
    if (rival == end)
        ranking->entries[ranking->count++] = *entry;
    else if (is_whole(entry) != is_whole(rival) ? is_whole(entry) : by_rate(entry, rival) < 0)
        *rival = *entry;
}

static bool enter_dataset(struct ranking *ranking, struct record_group dataset, struct error *error)
{
    size_t task_count = 0, workless = 0;
    struct record_group *tasks = records_group(dataset, records_by_task, &task_count, error);
    struct row *rows = tasks ? allocate(dataset.count, sizeof *rows, error) : NULL;
    for (size_t i = 0; rows && i < task_count; i++)
        workless += tasks[i].records[0]->work == 0;
    for (size_t i = 0, count = rows ? rows_arrange(rows, dataset) : 0; i < count; i++)
        if (rows[i].ok_count > 0 && !rows[i].first->is_simulator)
            enter(ranking, &(struct standing){rows[i], task_count - workless});
    const bool ok = rows;
    free(rows);
    free(tasks);
    return ok;
}

/* Drivers on the CPU have long names, which say little. */
static struct device_title title_of(const struct standing *entry)
{
    const struct record *record = entry->row.first;
    struct device_title title = device_title(record);
    if (record->device.is_software)
        SET_TEXT(title.text, "%.*s, on the CPU", (int)strcspn(record->device.name, " ("),
                 record->device.name);
    return title;
}

static void print_entry(const struct standing *entry, int backend_width, int device_width)
{
    const struct record *record = entry->row.first;
    printf("%8s  %-*s  %-*s  ", display_number(rate_of(entry)).text, backend_width, record->backend,
           device_width, title_of(entry).text);
    if (record->dataset_size)
        printf("%11s  ", display_count((double)record->dataset_size).text);
    printf("%s", entry->row.label.text);
    if (!is_whole(entry))
        printf(" (only %zu of %zu sizes)", entry->row.ok_count, entry->task_count);
    putchar('\n');
}

static void print_entries(const struct ranking *ranking)
{
    const struct record *first = ranking->entries->row.first;
    const struct workload *workload = workload_named(first->workload);
    int backend_width = (int)strlen("backend"), device_width = (int)strlen("device");
    for (const struct standing *entry = ranking->entries; entry < ranking->entries + ranking->count;
         entry++) {
        backend_width = MAX(backend_width, (int)strlen(entry->row.first->backend));
        device_width = MAX(device_width, (int)strlen(title_of(entry).text));
    }
    if (workload != workloads[0])
        printf("%s\n", task_label(first->workload, first->problem).text);
    printf("%8s  %-*s  %-*s  ", first->unit, backend_width, "backend", device_width, "device");
    if (first->dataset_size)
        printf("%11s  ", workload_phrase(workload, "{data items}").text);
    puts("best setting");
    for (size_t i = 0; i < ranking->count; i++)
        print_entry(&ranking->entries[i], backend_width, device_width);
    putchar('\n');
}

/* Those that were too slow for any whole task follow the table. */
static void print_reduced(const struct ranking *ranking, struct record_group problem)
{
    for (size_t i = 0; i < problem.count; i++) {
        const struct record *record = problem.records[i];
        bool is_wanted =
            record->status == STATUS_SKIPPED && record->reduced.rate > 0 && !record->is_simulator;
        for (size_t k = 0; is_wanted && k < ranking->count; k++)
            is_wanted = !same_backend_and_device(ranking->entries[k].row.first, record);
        if (is_wanted)
            print_line(stdout, "%s on %s: %s", record->backend, device_title(record).text,
                       describe_reduced(record).text);
    }
}

static void print_unranked(struct record_group problem)
{
    for (size_t i = 0; i < problem.count; i++)
        if (problem.records[i]->is_simulator) {
            print_line(stdout, "%s is simulated, and so has no rank; swbench report has its model.",
                       problem.records[i]->backend);
            return;
        }
}

static bool print_problem(struct record_group problem, struct error *error)
{
    size_t count = 0;
    struct record_group *datasets = records_group(problem, records_by_dataset, &count, error);
    struct ranking ranking = {.entries = allocate(problem.count, sizeof *ranking.entries, error)};
    bool ok = datasets && ranking.entries;
    for (size_t i = 0; ok && i < count; i++)
        ok = enter_dataset(&ranking, datasets[i], error);
    if (ok && ranking.count > 0) {
        qsort(ranking.entries, ranking.count, sizeof *ranking.entries, by_rate);
        print_entries(&ranking);
    }
    if (ok) {
        print_reduced(&ranking, problem);
        print_unranked(problem);
    }
    free(ranking.entries);
    free(datasets);
    return ok;
}

static int by_problem(const struct record *a, const struct record *b)
{
    return strcmp(a->workload, b->workload) ?: strcmp(or_empty(a->problem), or_empty(b->problem));
}

bool ranking_print(const struct results *results, struct error *error)
{
    struct record_group all;
    size_t count = 0;
    if (!records_list(&all, results, error))
        return false;
    struct record_group *problems = records_group(all, by_problem, &count, error);
    bool ok = problems;
    for (size_t i = 0; ok && i < count; i++)
        ok = print_problem(problems[i], error);
    ok = ok && troubles_print(all, true, error);
    free(problems);
    free(all.records);
    return ok;
}

/* The `p3` and `p3-total` formats. Devices are told apart as in the report. */
#include "harness/present/export/formats.h"

#include <inttypes.h>
#include <string.h>

#include "harness/analysis/study/cautions.h"
#include "harness/analysis/study/portability.h"
#include "harness/present/export/csv.h"
#include "support/basics.h"
#include "support/terminal.h"

static const char HEADER[] = "problem,platform,application,fom";

static const char *backend_of(const struct series *series)
{
    return series->implementation->backend;
}

static void print_row(const char *problem, const struct series *series, double rate)
{
    csv_print_text(problem, 0);
    csv_print_text(series->implementation->device->name, 1);
    csv_print_text(backend_of(series), 2);
    csv_print_number(rate, 3);
    putchar('\n');
}

/* A backend may reach a device through several drivers. NULL unless this series is its fastest. */
static const struct record *backend_best(const struct platform *platform,
                                         const struct series *series, size_t task)
{
    const struct record *best = NULL;
    const struct series *owner = NULL;
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct series *other = &platform->series[i];
        if (strcmp(backend_of(other), backend_of(series)) != 0)
            continue;
        const struct record *record = choice_best(&(struct choice){.series = other}, task);
        if (record && (!best || record->rate.median > best->rate.median)) {
            best = record;
            owner = other;
        }
    }
    return owner == series ? best : NULL;
}

static void print_task(const struct platform *platform, size_t task)
{
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct record *best = backend_best(platform, &platform->series[i], task);
        if (!best)
            continue;
        char problem[256];
        SET_TEXT(problem, "%s %" PRIu64 " workload %s",
                 task_label(best->workload, best->problem).text, best->size, best->workload_id);
        print_row(problem, &platform->series[i], best->rate.median);
    }
}

bool export_p3(const struct export_source *source, struct error *error)
{
    (void)error;
    const struct study *study = &source->input->study;
    size_t problem_count = 0;
    puts(HEADER);
    for (const struct dataset *dataset = study->datasets;
         dataset < study->datasets + study->dataset_count; dataset++) {
        if (!study_input_shows(source->input, dataset))
            continue;
        problem_count += dataset->task_count;
        for (size_t task = 0; task < dataset->task_count; task++)
            for (size_t p = 0; p < dataset->platform_count; p++)
                print_task(&dataset->platforms[p], task);
    }
    study_device_cautions(study, study_print_caution, NULL);
    if (problem_count > 1)
        print_line(stderr,
                   "These are %zu problems, and the P3 library's pp takes one at a time: "
                   "--format p3-total gives their total as one.",
                   problem_count);
    return true;
}

/* The library takes a missing row for a backend that cannot run. */
static bool print_totals(const struct portability *portability, size_t index,
                         const struct dataset *dataset, struct error *error)
{
    const struct platform *platform = portability->platforms[index];
    struct choice_set set;
    if (!choice_set_open(&set, platform, error))
        return false;
    for (size_t i = 0; i < portability->backend_count; i++) {
        const struct efficiency *efficiency = &portability->backends[i].efficiencies[index];
        if (efficiency->why_missing || efficiency->reduced)
            print_line(stderr, "The P3 library will score %s 0, as it was not measured on %s (%s).",
                       portability->backends[i].example->backend, platform->device->name,
                       efficiency->reduced ? "only on a part of the work"
                                           : efficiency->why_missing);
        else if (!efficiency->why_zero)
            set.items[set.count++].choice.series = efficiency->series;
    }
    const size_t running_count = set.count;
    choice_set_total(&set, dataset);
    for (size_t i = 0; i < set.count; i++)
        print_row(dataset->title, set.items[i].choice.series,
                  total_rate(&set.items[i].total).median);
    if (set.count > 0 && set.task_count < dataset->task_count)
        print_line(stderr, "The totals on %s are over the %s that %s its backends measured.",
                   platform->device->name, dataset_share(dataset, set.task_count).text,
                   set.count < running_count ? "most of" : "all");
    choice_set_close(&set);
    return true;
}

bool export_p3_total(const struct export_source *source, struct error *error)
{
    const struct study_input *input = source->input;
    puts(HEADER);
    if (input->shown_count == 0)
        return true;
    const struct dataset *dataset = input->shown[0];
    struct portability portability;
    bool ok = portability_measure(&portability, dataset, error);
    for (size_t i = 0; ok && i < portability.platform_count; i++)
        ok = print_totals(&portability, i, dataset, error);
    portability_free(&portability);
    study_device_cautions(&input->study, study_print_caution, NULL);
    if (input->shown_count > 1)
        print_line(stderr, "This is dataset %d of %zu; --workload chooses which.", dataset->number,
                   input->study.dataset_count);
    return ok;
}

/* The `p3` format. Devices are told apart as in the report, so that both give one metric. */
#include "harness/present/export/formats.h"

#include <inttypes.h>
#include <string.h>

#include "harness/analysis/study/totals.h"
#include "harness/present/export/csv.h"
#include "support/basics.h"

static const char *backend_of(const struct series *series)
{
    return series->implementation->backend;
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

static void print_platform(const struct platform *platform, size_t task)
{
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct record *best = backend_best(platform, &platform->series[i], task);
        if (!best)
            continue;
        char problem[256];
        SET_TEXT(problem, "%s %" PRIu64 " workload %s",
                 task_label(best->workload, best->problem).text, best->size, best->workload_id);
        csv_print_text(problem, 0);
        csv_print_text(platform->device->name, 1);
        csv_print_text(best->backend, 2);
        csv_print_number(best->rate.median, 3);
        putchar('\n');
    }
}

bool export_p3(const struct results *results, struct error *error)
{
    struct study study = {0};
    const bool built = study_build(&study, results, NULL, 0, error);
    if (built)
        puts("problem,platform,application,fom");
    for (size_t d = 0; built && d < study.dataset_count; d++) {
        const struct dataset *dataset = &study.datasets[d];
        for (size_t task = 0; task < dataset->task_count; task++)
            for (size_t p = 0; p < dataset->platform_count; p++)
                print_platform(&dataset->platforms[p], task);
    }
    study_free(&study);
    return built;
}

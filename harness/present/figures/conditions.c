/* The figure of a workload's second axis, on which tasks of one size differ. */
#include <math.h>

#include "harness/analysis/study/totals.h"
#include "harness/present/figures/bars.h"
#include "harness/present/figures/kinds.h"
#include "support/basics.h"
#include "support/display.h"

/* Infinite if there is none. */
static double next_condition(const struct dataset *dataset, double above)
{
    double next = INFINITY;
    for (size_t task = 0; task < dataset->task_count; task++)
        if (dataset->tasks[task]->condition > above)
            next = fmin(next, dataset->tasks[task]->condition);
    return next;
}

bool has_conditions(const struct dataset *dataset)
{
    return isfinite(next_condition(dataset, next_condition(dataset, -INFINITY)));
}

bool stands_for_its_size(const struct dataset *dataset, size_t task)
{
    const struct record *own = dataset->tasks[task];
    for (size_t other = 0; !isnan(own->condition) && other < dataset->task_count; other++)
        if (dataset->tasks[other]->size == own->size &&
            dataset->tasks[other]->condition < own->condition)
            return false;
    return true;
}

static void add_condition_bars(struct bars *bars, const struct series *series,
                               const struct dataset *dataset, double condition)
{
    const struct workload *workload = dataset->workload;
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(&(struct choice){.series = series}, task);
        if (!best || best->condition != condition)
            continue;
        char detail[256];
        SET_TEXT(detail, "%.60s %s, %.60s %g", workload_phrase(workload, "{size}").text,
                 display_count((double)best->size).text,
                 workload_phrase(workload, "{condition}").text, condition);
        bars_add_row(bars, series->implementation, detail);
        bars_add_value(bars, 1, record_rate(best), dataset->task_count, dataset);
    }
}

bool fill_conditions(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    (void)error;
    if (!has_conditions(dataset))
        return true;
    struct bars bars = {.plot = plot};
    bars_add_column(&bars, dataset->unit, dataset->unit);
    for (size_t i = 0; i < dataset->platform_count; i++)
        for (size_t j = 0; j < dataset->platforms[i].series_count; j++) {
            double condition = -INFINITY;
            while (isfinite(condition = next_condition(dataset, condition)))
                add_condition_bars(&bars, &dataset->platforms[i].series[j], dataset, condition);
        }
    return true;
}

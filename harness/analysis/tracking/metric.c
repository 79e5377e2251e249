#include "harness/analysis/tracking/metric.h"

#include <math.h>

const char *const metric_names[METRIC_COUNT + 1] = {
    [METRIC_RATE] = "rate",
    [METRIC_COMPILE] = "compile",
    [METRIC_MEMORY] = "memory",
};

const struct cost *metric_cost(enum metric metric)
{
    static const struct cost costs[METRIC_COUNT] = {
        [METRIC_COMPILE] = {"compile time", "s", .floor = 0.02, .scatter = 0.1, .threshold = 0.5},
        [METRIC_MEMORY] = {"peak memory", "MiB", .floor = 1, .scatter = 0.015, .threshold = 0.1},
    };
    return metric == METRIC_RATE ? NULL : &costs[metric];
}

double metric_value(enum metric metric, const struct record *record)
{
    if (record->status != STATUS_OK)
        return NAN;
    if (metric == METRIC_MEMORY)
        return record->peak_memory_bytes ? (double)record->peak_memory_bytes / (1 << 20) : NAN;
    return metric == METRIC_COMPILE ? record->compile_s : record->rate.median;
}

void metrics_choose(const struct text_list *names, bool is_chosen[METRIC_COUNT])
{
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
        is_chosen[metric] =
            names->count ? text_list_has(names, metric_names[metric]) : metric == METRIC_RATE;
}

#include "harness/analysis/study/models.h"

#include "harness/analysis/study/totals.h"
#include "support/basics.h"
#include "support/display.h"

static bool has_model(const struct record *record)
{
    return record && record_is_measured(record) && record->model.cycles > 0;
}

const struct record *series_model(const struct series *series, size_t task)
{
    size_t count;
    const struct entry *entries = series_entries(series, task, &count);
    const struct record *best = NULL;
    for (size_t i = 0; i < count; i++)
        if (has_model(entries[i].record) &&
            (!best || entries[i].record->model.cycles < best->model.cycles))
            best = entries[i].record;
    return best;
}

void model_total_add(struct model_total *total, const struct record *record)
{
    if (!has_model(record))
        return;
    const double work = (double)record->work;
    total->task_count++;
    total->work += work;
    total->peak_work += work / record->model.useful_share;
    total->modelled_time += work / record->model.rate;
    total->clock_mhz = record->model.clock_mhz;
    total->simulator_time += work / record->rate.median;
}

struct phrase describe_model_clock(double clock_mhz)
{
    struct phrase phrase;
    SET_TEXT(phrase.text, "modelled at %s MHz", display_number(clock_mhz).text);
    return phrase;
}

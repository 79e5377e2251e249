/* The figures of what was measured beside speed: times, power and counters. */
#include <math.h>
#include <string.h>

#include "harness/analysis/study/totals.h"
#include "harness/present/figures/bars.h"
#include "harness/present/figures/kinds.h"
#include "support/basics.h"
#include "support/statistics.h"

/* A record's value, and its weight in a mean over tasks. */
struct reading {
    double value, weight;
    double shared; /* a cost that the tasks share, which a sum counts once */
};

struct quantity {
    char title[192];
    enum {
        COMBINE_SUM,
        COMBINE_MEAN
    } combine;
    struct reading (*read)(const struct record *record);
    const char *event; /* a counter to read instead */
    int phase;         /* from 1: a tally to read instead */
    bool is_secondary; /* earns no row on its own */
};

static struct reading read_event(const struct record *record, const char *event)
{
    const cJSON *count = cJSON_GetObjectItemCaseSensitive(record->counters, event);
    const double work = (double)record->work;
    return (struct reading){cJSON_GetNumberValue(count) / work * 1e6, .weight = work};
}

static struct reading read_quantity(const struct quantity *quantity, const struct record *record)
{
    if (quantity->phase)
        return (struct reading){record->tallies[quantity->phase - 1], .weight = 1};
    return quantity->event ? read_event(record, quantity->event) : quantity->read(record);
}

struct combined {
    double value; /* NAN if no task has it */
    size_t task_count;
};

static struct combined combine(const struct quantity *quantity, const struct series *series,
                               const struct dataset *dataset)
{
    double sum = 0, weights = 0, shared = 0;
    size_t count = 0;
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(&(struct choice){.series = series}, task);
        if (!best)
            continue;
        const struct reading reading = read_quantity(quantity, best);
        if (!(reading.value >= 0 && reading.weight > 0) || isinf(reading.value * reading.weight))
            continue;
        sum += reading.value * reading.weight;
        weights += reading.weight;
        shared = fmax(shared, reading.shared);
        count++;
    }
    if (count == 0)
        return (struct combined){NAN, 0};
    if (quantity->combine == COMBINE_MEAN)
        return (struct combined){sum / weights, count};
    return (struct combined){sum + shared, count};
}

/* The quantities that some series has. */
struct columns {
    struct quantity quantities[BAR_COLUMNS_MAX];
    int count;
};

static bool has_value(const struct quantity *quantity, const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->platform_count; i++)
        for (size_t j = 0; j < dataset->platforms[i].series_count; j++)
            if (combine(quantity, &dataset->platforms[i].series[j], dataset).value > 0)
                return true;
    return false;
}

static void offer_columns(struct columns *columns, const struct quantity *quantities, size_t count,
                          const struct dataset *dataset)
{
    for (size_t i = 0; i < count && columns->count < BAR_COLUMNS_MAX; i++)
        if (has_value(&quantities[i], dataset))
            columns->quantities[columns->count++] = quantities[i];
}

static void add_row(struct bars *bars, const struct columns *columns, const struct series *series,
                    const struct dataset *dataset, const char *detail)
{
    struct combined values[BAR_COLUMNS_MAX];
    bool is_wanted = false;
    for (int i = 0; i < columns->count; i++) {
        values[i] = combine(&columns->quantities[i], series, dataset);
        is_wanted |= values[i].task_count > 0 && !columns->quantities[i].is_secondary;
    }
    if (!is_wanted)
        return;
    bars_add_row(bars, series->implementation, detail);
    for (int i = 0; i < columns->count; i++) {
        const double value = values[i].value;
        if (values[i].task_count == 0)
            bars_add_gap(bars, i + 1, "not measured");
        else
            bars_add_value(bars, i + 1, (struct interval){value, value, value},
                           values[i].task_count, dataset);
    }
}

/* `accelerator_detail` is added to the label of each row that is not a CPU's. */
static void add_rows(struct plot *plot, const struct columns *columns,
                     const struct dataset *dataset, const char *accelerator_detail)
{
    struct bars bars = {.plot = plot};
    for (int i = 0; i < columns->count; i++)
        bars_add_column(&bars, columns->quantities[i].title, columns->quantities[i].title);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j < platform->series_count; j++)
            add_row(&bars, columns, &platform->series[j], dataset,
                    platform->device->is_cpu ? NULL : accelerator_detail);
    }
}

static double run_s(const struct record *record)
{
    return (double)record->work / workload_named(record->workload)->unit_work / record->rate.median;
}

/* This sorts the samples, whose order no figure uses. */
static struct reading median_s(struct samples seconds)
{
    return (struct reading){median_of(seconds.values, seconds.count), .weight = 1};
}

static struct reading read_kernel_s(const struct record *record)
{
    return median_s(record->kernel_s);
}

static struct reading read_transfer_s(const struct record *record)
{
    return median_s(record->transfer_s);
}

static struct reading read_set_up_s(const struct record *record)
{
    const double compile_s = isnan(record->compile_s) ? 0 : record->compile_s;
    return (struct reading){isfinite(record->load_s) ? compile_s : NAN, 1, record->load_s};
}

bool fill_time(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    static const struct quantity times[] = {
        {"Kernel (s)", COMBINE_SUM, .read = read_kernel_s},
        {"Transfer (s)", COMBINE_SUM, .read = read_transfer_s},
        {"Set-up (s)", COMBINE_SUM, .read = read_set_up_s, .is_secondary = true},
    };
    (void)error;
    struct columns columns = {0};
    offer_columns(&columns, times, COUNT_OF(times), dataset);
    plot_set_number(plot, "share_axis", true);
    add_rows(plot, &columns, dataset, NULL);
    return true;
}

bool has_phases(const struct dataset *dataset)
{
    return dataset->workload->phases;
}

bool fill_phases(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    (void)error;
    const char *const *titles = dataset->workload->phases;
    struct columns columns = {0};
    for (int i = 0; titles && titles[i]; i++) {
        struct quantity phase = {.combine = COMBINE_SUM, .phase = i + 1};
        SET_TEXT(phase.title, "%s (s)", titles[i]);
        offer_columns(&columns, &phase, 1, dataset);
    }
    plot_set_number(plot, "share_axis", true);
    add_rows(plot, &columns, dataset, NULL);
    return true;
}

/* Weighted by energy, the mean is all work over all joules. */
static struct reading read_rate_per_watt(const struct record *record)
{
    return (struct reading){record->rate_per_watt,
                            .weight = (double)record->work / record->rate_per_watt};
}

static struct reading read_watts(const struct record *record)
{
    return (struct reading){record->watts, .weight = run_s(record)};
}

bool fill_energy(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    struct quantity energy[] = {
        {"", COMBINE_MEAN, .read = read_rate_per_watt},
        {"Mean power (W)", COMBINE_MEAN, .read = read_watts},
    };
    (void)error;
    struct columns columns = {0};
    SET_TEXT(energy->title, "%s per watt", dataset->unit);
    offer_columns(&columns, energy, COUNT_OF(energy), dataset);
    add_rows(plot, &columns, dataset, NULL);
    return true;
}

static double cycles(const struct record *record)
{
    return (double)record->work / record->work_per_cycle;
}

static struct reading read_ipc(const struct record *record)
{
    return (struct reading){record->ipc, .weight = cycles(record)};
}

static struct reading read_instructions_per_work(const struct record *record)
{
    return (struct reading){record->instructions_per_work, .weight = (double)record->work};
}

static struct reading read_work_per_cycle(const struct record *record)
{
    return (struct reading){record->work_per_cycle, .weight = cycles(record)};
}

static bool has_event(const struct columns *columns, const char *event)
{
    for (int i = 0; i < columns->count; i++)
        if (columns->quantities[i].event && strcmp(columns->quantities[i].event, event) == 0)
            return true;
    return false;
}

static void offer_events(struct columns *columns, const struct series *series,
                         const struct dataset *dataset)
{
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(&(struct choice){.series = series}, task);
        const cJSON *counts = best ? best->counters : NULL;
        for (const cJSON *count = counts ? counts->child : NULL; count; count = count->next) {
            if (!(cJSON_GetNumberValue(count) > 0) || has_event(columns, count->string))
                continue;
            struct quantity event = {.combine = COMBINE_MEAN, .event = count->string};
            SET_TEXT(event.title, "%s per million %s", count->string,
                     workload_phrase(dataset->workload, "{work items}").text);
            offer_columns(columns, &event, 1, dataset);
        }
    }
}

bool fill_counters(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    struct quantity derived[] = {
        {"Instructions per cycle", COMBINE_MEAN, .read = read_ipc},
        {"Instructions per {work item}", COMBINE_MEAN, .read = read_instructions_per_work},
        {"{Work items} per cycle", COMBINE_MEAN, .read = read_work_per_cycle},
    };
    (void)error;
    struct columns columns = {0};
    for (size_t i = 0; i < COUNT_OF(derived); i++)
        SET_TEXT(derived[i].title, "%s", workload_phrase(dataset->workload, derived[i].title).text);
    offer_columns(&columns, derived, COUNT_OF(derived), dataset);
    for (size_t i = 0; i < dataset->platform_count; i++)
        for (size_t j = 0; j < dataset->platforms[i].series_count; j++)
            offer_events(&columns, &dataset->platforms[i].series[j], dataset);
    add_rows(plot, &columns, dataset, "host's counts");
    return true;
}

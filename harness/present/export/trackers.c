/* The `github-action-benchmark` and `bencher` formats. */
#include "harness/present/export/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/analysis/tracking/configurations.h"
#include "harness/analysis/tracking/timeline.h"
#include "support/basics.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/terminal.h"

/* One configuration's value of one metric. */
struct figure {
    char name[3 * IDENTITY_NAME_SIZE];
    enum metric metric;
    struct interval value;
    const struct record *last; /* the last record that has the metric, or NULL */
    const char *revision;
};

typedef bool figure_adder(cJSON *document, const struct figure *figure);

/* A tracker takes one point at a time, so only the latest revision's runs count. NULL if no run has
 * one. */
static const char *latest_revision(const struct results *results)
{
    const struct run *latest = NULL;
    for (const struct run *run = results->runs; run < results->runs + results->run_count; run++)
        if (run->revision && (!latest || run_start_order(run, latest) > 0))
            latest = run;
    for (size_t i = 0; latest && i < results->run_count; i++)
        if (strcmp(or_empty(results->runs[i].revision), latest->revision) != 0) {
            print_line(stderr, "Only the runs of the latest revision are exported: %s",
                       latest->revision);
            break;
        }
    return latest ? latest->revision : NULL;
}

/* Over several runs, the median of their values. `scratch` has room for one from each. */
static void measure(struct figure *figure, const struct tracked_configuration *configuration,
                    const struct results *results, double *scratch)
{
    size_t count = 0;
    for (size_t i = 0; i < configuration->record_count; i++) {
        const struct record *record = configuration->records[i];
        const char *revision = or_empty(results_find_run(results, record->run)->revision);
        scratch[count] = metric_value(figure->metric, record);
        if (!isnan(scratch[count]) && strcmp(revision, or_empty(figure->revision)) == 0) {
            figure->last = record;
            count++;
        }
    }
    if (!figure->last)
        return;

    struct interval *value = &figure->value;
    *value = count == 1 && figure->metric == METRIC_RATE ? figure->last->rate
                                                         : median_interval(scratch, count);
    value->low = fmin(value->low, value->median);
    value->high = fmax(value->high, value->median);
    const struct identity_names names = identity_names(&configuration->identity);
    SET_TEXT(figure->name, "%s, %s, workload %s", names.configuration, names.device,
             figure->last->workload_id);
}

static bool add_github_entry(cJSON *array, const struct figure *figure)
{
    const struct interval value = figure->value;
    const struct record *record = figure->last;
    const struct cost *cost = metric_cost(figure->metric);
    char name[sizeof figure->name + 32], range[64], extra[1024];
    SET_TEXT(name, "%s%s%s", figure->name, cost ? ", " : "", cost ? cost->title : "");
    SET_TEXT(range, "± %.3g", fmax(value.high - value.median, value.median - value.low));
    SET_TEXT(extra, "kernel: %s\ndriver: %s", record->kernel ? record->kernel : "unknown",
             record->device.driver ? record->device.driver : "none");
    if (figure->revision)
        message_append(extra, sizeof extra, "\n", "revision: %s", figure->revision);
    cJSON *entry = cJSON_CreateObject();
    return cJSON_AddItemToArray(array, entry) && cJSON_AddStringToObject(entry, "name", name) &&
           cJSON_AddStringToObject(entry, "unit", cost ? cost->unit : record->unit) &&
           cJSON_AddNumberToObject(entry, "value", value.median) &&
           cJSON_AddStringToObject(entry, "range", range) &&
           cJSON_AddStringToObject(entry, "extra", extra);
}

static bool add_bencher_measure(cJSON *entry, const char *name, struct interval value, double scale)
{
    cJSON *measure = cJSON_AddObjectToObject(entry, name);
    return cJSON_AddNumberToObject(measure, "value", scale * value.median) &&
           cJSON_AddNumberToObject(measure, "lower_value", scale * value.low) &&
           cJSON_AddNumberToObject(measure, "upper_value", scale * value.high);
}

/* The format has no place for a unit, so a measure's name holds it. Bencher's own `throughput` is
 * in operations a second. */
static bool add_bencher_entry(cJSON *object, const struct figure *figure)
{
    cJSON *last = object->child ? object->child->prev : NULL;
    cJSON *entry = last && strcmp(last->string, figure->name) == 0
                       ? last
                       : cJSON_AddObjectToObject(object, figure->name);
    const struct cost *cost = metric_cost(figure->metric);
    if (cost) {
        char name[64];
        SET_TEXT(name, "%s (%s)", cost->title, cost->unit);
        return add_bencher_measure(entry, name, figure->value, 1);
    }
    const struct workload *workload = workload_named(figure->last->workload);
    return add_bencher_measure(entry, figure->last->unit, figure->value, 1) &&
           (workload == &general_workload ||
            add_bencher_measure(entry, "throughput", figure->value, workload->unit_work));
}

static bool add_figures(const struct export_source *source, cJSON *document, figure_adder *add,
                        struct error *error)
{
    const struct results *results = source->selected;
    const char *revision = latest_revision(results);
    const struct identity_rules rules = {ISA_REQUESTED, .spans_versions = revision != NULL};
    struct configurations configurations = {0};
    double *scratch = allocate(results->record_count, sizeof *scratch, error);
    bool ok = scratch && configurations_group(&configurations, results, rules, error);
    for (size_t i = 0; ok && i < configurations.count; i++)
        for (enum metric metric = 0; ok && metric < METRIC_COUNT; metric++) {
            struct figure figure = {.metric = metric, .revision = revision};
            if (source->follows[metric])
                measure(&figure, &configurations.items[i], results, scratch);
            ok = !figure.last || add(document, &figure) || fail(error, "out of memory");
        }
    free(scratch);
    configurations_free(&configurations);
    return ok;
}

/* Deletes `document`. */
static bool print_figures(const struct export_source *source, cJSON *document, figure_adder *add,
                          struct error *error)
{
    const bool built =
        document ? add_figures(source, document, add, error) : fail(error, "out of memory");
    char *text = built ? json_print(document, error) : NULL;
    const bool printed = text != NULL;
    if (printed)
        puts(text);
    free(text);
    cJSON_Delete(document);
    return printed;
}

bool export_github_action_benchmark(const struct export_source *source, struct error *error)
{
    if (source->follows[METRIC_RATE] &&
        (source->follows[METRIC_COMPILE] || source->follows[METRIC_MEMORY]))
        return fail_input(error, "--metric: in one file for github-action-benchmark, bigger is "
                                 "always better or always worse; export the rate on its own");
    return print_figures(source, cJSON_CreateArray(), add_github_entry, error);
}

bool export_bencher(const struct export_source *source, struct error *error)
{
    return print_figures(source, cJSON_CreateObject(), add_bencher_entry, error);
}

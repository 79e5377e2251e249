/* The `github-action-benchmark` and `bencher` formats. */
#include "harness/present/export/formats.h"

#include <math.h>
#include <stdlib.h>

#include "harness/analysis/tracking/configurations.h"
#include "support/basics.h"
#include "support/json.h"
#include "support/memory.h"

struct figure {
    char name[3 * IDENTITY_NAME_SIZE];
    struct interval rate;
    const struct record *last; /* the last record that is ok, or NULL */
};

/* Over several runs, the median of their medians. `scratch` has room for a value from each. */
static struct figure figure_of(const struct tracked_configuration *configuration, double *scratch)
{
    struct figure figure = {0};
    size_t count = 0;
    for (size_t i = 0; i < configuration->record_count; i++)
        if (configuration->records[i]->status == STATUS_OK) {
            figure.last = configuration->records[i];
            scratch[count++] = figure.last->rate.median;
        }
    if (!figure.last)
        return figure;

    figure.rate = count == 1 ? figure.last->rate : median_interval(scratch, count);
    figure.rate.low = fmin(figure.rate.low, figure.rate.median);
    figure.rate.high = fmax(figure.rate.high, figure.rate.median);
    const struct identity_names names = identity_names(&configuration->identity);
    SET_TEXT(figure.name, "%s, %s, workload %s", names.configuration, names.device,
             figure.last->workload_id);
    return figure;
}

static bool add_github_entry(cJSON *array, const struct figure *figure)
{
    const struct interval rate = figure->rate;
    const struct record *record = figure->last;
    char range[64], extra[1024];
    SET_TEXT(range, "± %.3g", fmax(rate.high - rate.median, rate.median - rate.low));
    SET_TEXT(extra, "kernel: %s\ndriver: %s", record->kernel ? record->kernel : "unknown",
             record->device.driver ? record->device.driver : "none");
    cJSON *entry = cJSON_CreateObject();
    return cJSON_AddItemToArray(array, entry) &&
           cJSON_AddStringToObject(entry, "name", figure->name) &&
           cJSON_AddStringToObject(entry, "unit", record->unit) &&
           cJSON_AddNumberToObject(entry, "value", rate.median) &&
           cJSON_AddStringToObject(entry, "range", range) &&
           cJSON_AddStringToObject(entry, "extra", extra);
}

static bool add_bencher_entry(cJSON *object, const struct figure *figure)
{
    cJSON *entry = cJSON_AddObjectToObject(object, figure->name);
    cJSON *throughput = cJSON_AddObjectToObject(entry, "throughput");
    return cJSON_AddNumberToObject(throughput, "value", figure->rate.median) &&
           cJSON_AddNumberToObject(throughput, "lower_value", figure->rate.low) &&
           cJSON_AddNumberToObject(throughput, "upper_value", figure->rate.high);
}

/* Deletes `document`. */
static bool print_figures(const struct results *results, cJSON *document,
                          bool (*add)(cJSON *, const struct figure *), struct error *error)
{
    struct configurations configurations = {0};
    double *scratch = allocate(results->record_count, sizeof *scratch, error);
    bool built = scratch && configurations_group(&configurations, results, ISA_REQUESTED, error);
    for (size_t i = 0; built && i < configurations.count; i++) {
        const struct figure figure = figure_of(&configurations.items[i], scratch);
        built = !figure.last || add(document, &figure) || fail(error, "out of memory");
    }
    char *text = built ? json_print(document, error) : NULL;
    const bool printed = text != NULL;
    if (printed)
        puts(text);
    free(text);
    free(scratch);
    configurations_free(&configurations);
    cJSON_Delete(document);
    return printed;
}

bool export_github_action_benchmark(const struct export_source *source, struct error *error)
{
    return print_figures(source->selected, cJSON_CreateArray(), add_github_entry, error);
}

bool export_bencher(const struct export_source *source, struct error *error)
{
    return print_figures(source->selected, cJSON_CreateObject(), add_bencher_entry, error);
}

#include "harness/tune/summary.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "harness/probes/provenance.h"
#include "support/display.h"
#include "support/json.h"

static void add_settings(cJSON *object, const struct settings *settings)
{
    cJSON_AddStringToObject(object, "kernel", settings->kernel);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        if (settings->tunables[tunable] || !tunable_infos[tunable].is_late)
            json_add_amount(object, tunable_infos[tunable].key, settings->tunables[tunable]);
}

static cJSON *describe_finalist(const struct workload *workload, const struct finalist *finalist)
{
    if (isnan(finalist->rate.median))
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    add_settings(object, &finalist->used);
    cJSON *rate = cJSON_AddObjectToObject(object, workload_field(workload, "rate"));
    cJSON_AddNumberToObject(rate, "median", finalist->rate.median);
    cJSON_AddNumberToObject(rate, "low", finalist->rate.low);
    cJSON_AddNumberToObject(rate, "high", finalist->rate.high);
    return object;
}

static double gain_percent(const struct finding *finding)
{
    return 100 * (finding->winner.rate.median / finding->standard.rate.median - 1);
}

/* A range reaches to the geometric mean of its size and the next one's; the last has no end. */
static size_t range_end(const struct tuned_target *tuned, size_t index)
{
    for (size_t next = index + 1; next < tuned->finding_count; next++)
        if (tuned->findings[next].has_winner)
            return (size_t)sqrt((double)tuned->findings[index].task->size *
                                (double)tuned->findings[next].task->size);
    return 0;
}

static cJSON *describe_range(const struct tuned_target *tuned, size_t index)
{
    const struct finding *finding = &tuned->findings[index];
    const struct workload *workload = tuned->target->workload;
    cJSON *range = cJSON_CreateObject();
    json_add_amount(range, tuning_limit_key(workload).text, (double)range_end(tuned, index));
    add_settings(range, &finding->winner.request);

    cJSON *measured = cJSON_AddObjectToObject(range, "measured");
    json_add_amount(measured, workload_field(workload, "size"), (double)finding->task->size);
    cJSON_AddItemToObject(measured, "winner", describe_finalist(workload, &finding->winner));
    cJSON_AddItemToObject(measured, "default", describe_finalist(workload, &finding->standard));
    cJSON_AddNumberToObject(measured, "gain_percent", gain_percent(finding)); /* NAN is null */
    cJSON *ties = cJSON_AddArrayToObject(measured, "ties");
    for (size_t i = 0; i < finding->tie_count; i++)
        cJSON_AddItemToArray(ties, describe_finalist(workload, &finding->ties[i]));
    json_add_amount(measured, "tried", (double)finding->tried);
    cJSON_AddNumberToObject(measured, "failed", (double)finding->failed);
    cJSON_AddBoolToObject(measured, "complete", finding->is_complete);
    return range;
}

static cJSON *describe_device(const struct tuned_target *tuned)
{
    const struct workload *workload = tuned->target->workload;
    cJSON *entry = cJSON_CreateObject();
    if (workload != workloads[0]) {
        json_add_text(entry, "workload", workload->name);
        json_add_text(entry, "problem", tuned->input->problem);
    }
    cJSON_AddStringToObject(entry, "backend", tuned->target->device->backend->name);
    cJSON *device = cJSON_AddObjectToObject(entry, "device");
    cJSON_AddStringToObject(device, "name", tuned->target->device->info.name);
    cJSON_AddStringToObject(device, "driver", tuned->target->device->info.driver);
    cJSON_AddStringToObject(device, "id", tuned->target->device->id);
    json_add_amount(entry, workload_field(workload, "dataset_size"),
                    (double)tuned->input->dataset_size);
    cJSON_AddNumberToObject(entry, "tuning_s", tuned->seconds);
    cJSON *ranges = cJSON_AddArrayToObject(entry, "ranges");
    for (size_t i = 0; i < tuned->finding_count; i++)
        if (tuned->findings[i].has_winner)
            cJSON_AddItemToArray(ranges, describe_range(tuned, i));
    return entry;
}

bool summary_write(const struct sweep_setup *setup, const struct tuned_target *devices,
                   size_t count, const char *path, struct error *error)
{
    cJSON *document = cJSON_CreateObject();
    const struct agenda *agenda = &setup->agenda;
    const bool has_others = agenda->items[agenda->count - 1].workload != workloads[0];
    cJSON_AddNumberToObject(document, "tuning_version", has_others ? TUNING_VERSION : 1);
    cJSON_AddItemToObject(document, "host", provenance_host(error));
    cJSON_AddItemToObject(document, "environment", provenance_environment(error));
    cJSON_AddItemToObject(document, "build", provenance_build(error));
    agenda_describe(agenda, document);
    cJSON *entries = cJSON_AddArrayToObject(document, "devices");
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(entries, describe_device(&devices[i]));

    const bool ok = entries ? json_write_file(document, path, error) : fail(error, "out of memory");
    cJSON_Delete(document);
    return ok;
}

static void print_finalist(const char *role, const struct finalist *finalist, const char *unit)
{
    const struct settings_text settings = settings_describe(&finalist->used);
    if (isnan(finalist->rate.median))
        printf("    %-8s %*s  %s\n", role, 9 + (int)strlen(unit), "failed", settings.text);
    else
        printf("    %-8s %8s %s  %s\n", role, display_number(finalist->rate.median).text, unit,
               settings.text);
}

static void print_finding(const struct finding *finding)
{
    const char *unit = finding->task->input->workload->unit;
    const bool keeps_default = settings_order(&finding->winner.used, &finding->standard.used) == 0;
    printf("  %s, %zu settings tried%s: ", task_phrase(finding->task).text, finding->tried,
           finding->is_complete ? "" : " before the budget ran out");
    if (!finding->has_winner)
        printf("none works\n");
    else if (keeps_default)
        printf("%s\n", finding->tie_count
                           ? "the default stays, as nothing beats it by more than the noise"
                           : "the default is best");
    else if (isnan(gain_percent(finding)))
        printf("the default fails\n");
    else
        printf("%+.1f%% over the default%s\n", gain_percent(finding),
               finding->winner.rate.low <= finding->standard.rate.high
                   ? ", which the flags rule out"
                   : "");

    if (finding->has_winner) {
        print_finalist("best", &finding->winner, unit);
        for (size_t i = 0; i < finding->tie_count; i++)
            print_finalist("ties", &finding->ties[i], unit);
        if (!keeps_default)
            print_finalist("default", &finding->standard, unit);
    }
    if (finding->failed)
        printf("    %zu failed; the first: %s\n", finding->failed, finding->first_failure);
}

void summary_print(const struct tuned_target *tuned)
{
    char duration[32];
    describe_duration(tuned->seconds, duration, sizeof duration);
    printf("%s: %s", tuned->target->device->backend->name, tuned->target->device->info.name);
    if (tuned->input->dataset_size)
        printf(", on %s %s", display_count((double)tuned->input->dataset_size).text,
               workload_phrase(tuned->target->workload, "{data items}").text);
    printf(", in %s\n", duration);
    for (size_t i = 0; i < tuned->finding_count; i++)
        print_finding(&tuned->findings[i]);
}

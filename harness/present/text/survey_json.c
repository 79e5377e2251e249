#include <stdio.h>
#include <stdlib.h>

#include "harness/devices/target.h"
#include "harness/present/text/survey.h"
#include "support/json.h"

enum {
    DEVICES_VERSION = 1
};

/* Every add_ function is false if memory ran out. What is unknown, empty or 0, becomes null. */
static bool add_text(cJSON *object, const char *key, const char *text)
{
    return text[0] ? cJSON_AddStringToObject(object, key, text)
                   : cJSON_AddNullToObject(object, key);
}

static bool add_limit(cJSON *object, const char *key, uint64_t value)
{
    return value ? cJSON_AddNumberToObject(object, key, (double)value)
                 : cJSON_AddNullToObject(object, key);
}

static bool add_availability(cJSON *object, const char *reason)
{
    return cJSON_AddBoolToObject(object, "available", !reason[0]) &&
           add_text(object, "reason", reason);
}

static cJSON *append_named(cJSON *array, const char *name)
{
    cJSON *object = array ? cJSON_CreateObject() : NULL;
    return cJSON_AddItemToArray(array, object) && add_text(object, "name", name) ? object : NULL;
}

static bool add_kernel(cJSON *kernels, const struct target *target, const struct kernel_info *info)
{
    cJSON *kernel = append_named(kernels, info->name);
    bool ok = add_text(kernel, "summary", info->summary) &&
              add_availability(kernel, info->unavailable) &&
              cJSON_AddBoolToObject(kernel, "is_auto", info == target_kernel(target, "auto"));
    cJSON *tunables = cJSON_AddObjectToObject(kernel, "tunables");
    for (int tunable = 0; tunables && tunable < TUNABLE_COUNT; tunable++) {
        int count = 0;
        while (info->choices[tunable][count])
            count++;
        if (count > 0)
            ok &= cJSON_AddItemToObject(tunables, tunable_infos[tunable].key,
                                        cJSON_CreateIntArray(info->choices[tunable], count));
    }
    return ok && tunables;
}

static bool add_kernels(cJSON *object, const struct device *device, const struct workload *workload)
{
    const struct target target = target_of(device, workload);
    cJSON *kernels = cJSON_AddArrayToObject(object, "kernels");
    bool ok = true;
    for (int k = 0; k < target.kernels.count; k++)
        ok &= add_kernel(kernels, &target, &target.kernels.items[k]);
    return ok;
}

static bool add_limits(cJSON *limits, const struct device_info *info)
{
    return add_limit(limits, "compute_units", (uint64_t)info->compute_units) &&
           add_limit(limits, "max_work_group", (uint64_t)info->max_work_group) &&
           add_limit(limits, "subgroup_size", (uint64_t)info->subgroup_size) &&
           add_limit(limits, "memory_bytes", info->memory_bytes) &&
           add_limit(limits, "max_buffer_bytes", info->max_buffer_bytes) &&
           add_limit(limits, "local_memory_bytes", info->local_memory_bytes);
}

static bool add_device(cJSON *devices, const struct device *device,
                       const struct energy_support *energy)
{
    const struct device_info *info = &device->info;
    cJSON *object = append_named(devices, info->name);
    bool ok = cJSON_AddNumberToObject(object, "number", device->number) &&
              add_text(object, "id", device->id) && add_text(object, "vendor", info->vendor) &&
              add_text(object, "type", info->type) && add_text(object, "driver", info->driver) &&
              add_text(object, "api", info->api) &&
              cJSON_AddBoolToObject(object, "is_software", info->is_software) &&
              add_limits(cJSON_AddObjectToObject(object, "limits"), info) &&
              add_availability(cJSON_AddObjectToObject(object, "energy"), energy->missing) &&
              add_kernels(object, device, workloads[0]);
    cJSON *others = cJSON_AddObjectToObject(object, "workloads");
    for (const struct workload *const *other = workloads + 1; *other; other++)
        ok &= add_kernels(cJSON_AddObjectToObject(others, (*other)->name), device, *other);
    return ok && others;
}

static bool add_backend(cJSON *array, const struct survey *survey, const struct backend *backend)
{
    const struct inventory *inventory = &survey->inventory;
    cJSON *object = append_named(array, backend->name);
    cJSON *devices = cJSON_AddArrayToObject(object, "devices");
    cJSON *reasons = cJSON_AddArrayToObject(object, "reasons");
    bool ok = devices && reasons;
    for (size_t i = 0; ok && i < inventory->device_count; i++)
        if (inventory->devices[i].backend == backend)
            ok = add_device(devices, &inventory->devices[i], &survey->energy[i]);
    for (size_t i = 0; ok && i < inventory->absence_count; i++)
        if (inventory->absences[i].backend == backend)
            ok = cJSON_AddItemToArray(reasons, cJSON_CreateString(inventory->absences[i].reason));
    return ok && cJSON_AddBoolToObject(object, "built", !backend->missing) &&
           cJSON_AddBoolToObject(object, "available", devices->child != NULL);
}

static bool add_survey(cJSON *document, const struct survey *survey)
{
    bool ok = cJSON_AddNumberToObject(document, "devices_version", DEVICES_VERSION);
    cJSON *array = cJSON_AddArrayToObject(document, "backends");
    for (const struct backend *const *backend = backends; *backend; backend++)
        if (survey_covers(survey, *backend))
            ok &= add_backend(array, survey, *backend);

    array = cJSON_AddArrayToObject(document, "counters");
    for (size_t i = 0; i < survey->counters.count; i++) {
        const struct counter_value *event = &survey->counters.values[i];
        ok &= add_availability(append_named(array, event->name), event->reason);
    }
    return ok;
}

bool survey_print_json(const struct survey *survey, struct error *error)
{
    cJSON *document = cJSON_CreateObject();
    const bool is_whole = add_survey(document, survey) || fail(error, "out of memory");
    char *text = is_whole ? json_print(document, error) : NULL;
    const bool ok = text != NULL;
    if (ok)
        puts(text);
    free(text);
    cJSON_Delete(document);
    return ok;
}

#include "harness/sweep/run_entry.h"

#include <inttypes.h>
#include <sys/random.h>

#include "harness/probes/provenance.h"
#include "support/basics.h"
#include "support/json.h"
#include "support/memory.h"

static cJSON *describe_method(const struct sweep_setup *setup)
{
    const struct selection *selection = &setup->options.selection;
    cJSON *object = cJSON_CreateObject();
    json_add_amount(object, "repeats", (double)setup->method.repeats);
    json_add_amount(object, "precision_percent", 100 * setup->method.precision);
    json_add_amount(object, "budget_s", setup->method.budget_s);
    json_add_amount(object, "timeout_s", setup->method.timeout_s);
    json_add_amount(object, "device_memory_bytes", (double)selection_caps(selection).memory_bytes);
    json_add_amount(object, "subgroup_size", (double)selection->subgroup_size);
    json_add_text(object, "isa", selection->isa);
    json_add_text(object, "tuning_file", setup->options.tuning_path);
    return object;
}

static cJSON *describe_absences(const struct inventory *inventory)
{
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < inventory->absence_count; i++) {
        cJSON *object = cJSON_CreateObject();
        json_add_text(object, "backend", inventory->absences[i].backend->name);
        json_add_text(object, "reason", inventory->absences[i].reason);
        cJSON_AddBoolToObject(object, "is_withheld", inventory->absences[i].is_withheld);
        cJSON_AddItemToArray(array, object);
    }
    return array;
}

static bool name_run(struct run *run, struct error *error)
{
    uint64_t bits;
    if (getentropy(&bits, sizeof bits) != 0)
        return fail(error, "cannot draw a random id for the run");
    const time_t now = time(NULL);
    struct tm utc;
    char started[32];
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    return (run->id = allocate_text(error, "%016" PRIx64, bits)) &&
           (run->started = allocate_text(error, "%s", started));
}

bool run_entry_fill(struct run *run, const struct sweep_setup *setup, const struct plan *plan,
                    struct run_notes notes, struct error *error)
{
    int word_count = 0;
    while (notes.words[word_count])
        word_count++;
    run->command = cJSON_CreateStringArray((const char *const *)notes.words, word_count);
    cJSON *described = cJSON_CreateObject();
    agenda_describe(&setup->agenda, described);
    run->workload = cJSON_DetachItemFromObjectCaseSensitive(described, "workload");
    run->workloads = cJSON_DetachItemFromObjectCaseSensitive(described, "workloads");
    cJSON_Delete(described);
    run->method = describe_method(setup);
    run->unavailable = describe_absences(&setup->targets.inventory);
    run->shard_index = plan->shard_index;
    run->shard_count = plan->shard_count;
    if (!run->command || !(run->workload || run->workloads) || !run->method || !run->unavailable)
        return fail(error, "out of memory");

    return name_run(run, error) && (run->plan_id = allocate_text(error, "%s", plan->id)) &&
           (!notes.label || (run->label = allocate_text(error, "%s", notes.label))) &&
           (!notes.revision || (run->revision = allocate_text(error, "%s", notes.revision))) &&
           (run->environment = provenance_environment(error)) &&
           (run->host = provenance_host(error)) && (run->build = provenance_build(error));
}

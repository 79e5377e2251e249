#include "harness/sweep/plan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "support/basics.h"
#include "support/memory.h"

/* All of a batch is in flight at once, so its size bounds what an interruption loses. */
enum {
    BATCH_FULL = 32
};

static bool is_full(const struct plan *plan, int batch)
{
    return !plan->inputs.method.interleave_all && plan->count >= BATCH_FULL &&
           plan->configurations[plan->count - BATCH_FULL].batch == batch;
}

static bool add(struct plan *plan, struct configuration *configuration, struct error *error)
{
    if (plan->count == CONFIGURATIONS_MAX)
        return fail_input(error, "the sweep has more than %d configurations", CONFIGURATIONS_MAX);
    if (!reserve(&plan->configurations, &plan->capacity, plan->count + 1, sizeof *configuration,
                 error))
        return false;
    plan->configurations[plan->count++] = *configuration;
    configuration->variant++;
    return true;
}

/* Adds every combination of the axes' values. */
static bool add_combinations(struct plan *plan, struct configuration *configuration,
                             const struct kernel_info *kernel, struct error *error)
{
    struct number_list values[TUNABLE_COUNT];
    size_t combinations = 1;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
        axis_values(plan->inputs.axes, (enum tunable)tunable, kernel, &values[tunable]);
        combinations *= values[tunable].count;
    }
    if (kernel->unavailable[0])
        return add(plan, configuration, error);

    for (size_t combination = 0; combination < combinations; combination++) {
        /* Work-group sizes vary fastest, and those to be compared stay in one batch. */
        if (combination % values[TUNABLE_WORK_GROUP].count == 0)
            configuration->batch += is_full(plan, configuration->batch);
        size_t rest = combination;
        for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
            configuration->request.tunables[tunable] =
                (int)values[tunable].values[rest % values[tunable].count];
            rest /= values[tunable].count;
        }
        if (!add(plan, configuration, error))
            return false;
    }
    return true;
}

static bool asks_for_auto(const struct text_list *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcasecmp(names->values[i], "auto") == 0)
            return true;
    return names->count == 0;
}

static bool add_query(struct plan *plan, struct configuration configuration, struct error *error)
{
    const struct selection *selection = plan->inputs.selection;
    const struct device *device = configuration.device;
    const size_t length = sequence_at(&configuration.workload->queries, configuration.query).length;
    configuration.request = selection_settings(selection, device_kernel(device, "auto"));
    configuration.is_tuned =
        tuning_apply(plan->inputs.tuning, device, length, &configuration.request);
    if (configuration.is_tuned)
        return add(plan, &configuration, error);

    const struct kernel_info *kernels[KERNELS_MAX];
    const size_t kernel_count = selection_kernels(&selection->kernels, device, kernels);
    for (size_t k = 0; k < kernel_count; k++) {
        configuration.request = selection_settings(selection, kernels[k]);
        configuration.is_default_kernel =
            asks_for_auto(&selection->kernels) && kernels[k] == device_kernel(device, "auto");
        if (!add_combinations(plan, &configuration, kernels[k], error))
            return false;
    }
    return true;
}

static int device_ordinal(const struct inventory *inventory, const struct device *device)
{
    int ordinal = 1;
    for (const struct device *other = inventory->devices; other < device; other++)
        ordinal +=
            other->backend == device->backend && strcmp(other->info.name, device->info.name) == 0;
    return ordinal;
}

/* Short queries come first: they tell us cheaply whether the long ones are affordable. */
static bool add_workload(struct plan *plan, const struct device *device,
                         const struct workload *workload, struct error *error)
{
    const struct method *method = &plan->inputs.method;
    uint32_t *longest_first = sequence_set_by_length(&workload->queries, error);
    bool ok = longest_first;
    for (size_t i = workload->queries.count; ok && i-- > 0;) {
        const bool is_first = plan->count == 0 || method->interleave_all;
        const struct configuration configuration = {
            .device = device,
            .device_ordinal = device_ordinal(plan->inputs.inventory, device),
            .workload = workload,
            .query = longest_first[i],
            .cells = workload_cells(workload, longest_first[i]),
            .limit_s = workload == plan->inputs.workloads ? method->limit_s : method->budget_s,
            .batch = is_first ? 1 : plan->configurations[plan->count - 1].batch + 1,
        };
        ok = add_query(plan, configuration, error);
    }
    free(longest_first);
    return ok;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), hash);
}

/* Time limits are left out, so that a sweep can be resumed with longer ones. */
static void identify(struct plan *plan)
{
    const struct method *method = &plan->inputs.method;
    const struct selection *selection = plan->inputs.selection;
    char text[1024], id[HASH_TEXT_SIZE], settings[256];
    SET_TEXT(text, "%ld %g %d %d %ld %ld", method->repeats, method->precision, (int)method->energy,
             method->counters != NULL, selection->device_memory_mib, selection->subgroup_size);
    uint64_t hash = hash_text(0, text);
    for (size_t i = 0; method->counters && i < method->counters->count; i++)
        hash = hash_text(hash, method->counters->values[i]);

    for (size_t i = 0; i < plan->count; i++) {
        const struct configuration *configuration = &plan->configurations[i];
        if (configuration->variant == 0)
            workload_id(configuration->workload, configuration->query, id);
        describe_settings(&configuration->request, settings, sizeof settings);
        SET_TEXT(text, "%d %s %s %s %s", configuration->batch, id,
                 configuration->device->backend->name, configuration->device->info.name, settings);
        hash = hash_text(hash, text);
    }
    SET_TEXT(plan->id, "%016" PRIx64, hash);
}

bool plan_build(struct plan *plan, const struct plan_inputs *inputs, struct error *error)
{
    *plan = (struct plan){.inputs = *inputs, .shard_count = 1};
    for (size_t d = 0; d < inputs->inventory->device_count; d++)
        for (size_t w = 0; w < inputs->workload_count; w++)
            if (!add_workload(plan, &inputs->inventory->devices[d], &inputs->workloads[w], error))
                return false;
    identify(plan);
    return true;
}

void plan_free(struct plan *plan)
{
    free(plan->configurations);
}

size_t plan_batch_end(const struct plan *plan, size_t first)
{
    size_t end = first;
    while (end < plan->count &&
           plan->configurations[end].batch == plan->configurations[first].batch)
        end++;
    return end;
}

size_t plan_device_end(const struct plan *plan, size_t first)
{
    size_t end = first;
    while (end < plan->count &&
           plan->configurations[end].device == plan->configurations[first].device)
        end++;
    return end;
}

struct worker_setup plan_worker_setup(const struct plan_inputs *inputs, const struct device *device,
                                      const struct workload *workload)
{
    const struct method *method = &inputs->method;
    return (struct worker_setup){
        .device = device,
        .workload = workload,
        .caps = selection_caps(inputs->selection),
        .timeout_s = method->timeout_s > 0 ? method->timeout_s : TIMEOUT_BASE_S,
        .counters = method->counters,
        .read_sensors = true,
    };
}

void plan_print(const struct plan *plan)
{
    printf("backend\tdevice\tkernel");
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        printf("\t%s", tunable_names[tunable]);
    printf("\tquery\tquery_length\tdatabase_residues\tcells\n");

    for (size_t i = 0; i < plan->count; i++) {
        const struct configuration *configuration = &plan->configurations[i];
        const struct device *device = configuration->device;
        const struct settings *request = &configuration->request;
        const struct workload *workload = configuration->workload;
        printf("%s\t%s\t%s", device->backend->name, device->info.name, request->kernel);
        for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
            if (request->tunables[tunable])
                printf("\t%d", request->tunables[tunable]);
            else
                printf("\t%s",
                       device_kernel(device, request->kernel)->choices[tunable][0] ? "auto" : "-");
        }
        printf("\t%s\t%zu\t%zu\t%" PRIu64 "\n",
               sequence_name(&workload->queries, configuration->query),
               sequence_at(&workload->queries, configuration->query).length,
               workload->database.residue_count, configuration->cells);
    }
}

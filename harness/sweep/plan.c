#include "harness/sweep/plan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/hash.h"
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
    return names->count == 0 || text_list_has(names, "auto");
}

static bool add_task(struct plan *plan, struct configuration configuration, struct error *error)
{
    const struct selection *selection = plan->inputs.selection;
    const struct target *target = configuration.target;
    configuration.request = selection_settings(selection, target_kernel(target, "auto"));
    configuration.is_tuned =
        tuning_apply(plan->inputs.tuning, target, configuration.task, &configuration.request);
    if (configuration.is_tuned)
        return add(plan, &configuration, error);

    const struct kernel_info *kernels[KERNELS_MAX];
    const size_t kernel_count = selection_kernels(&selection->kernels, target, kernels);
    for (size_t k = 0; k < kernel_count; k++) {
        configuration.request = selection_settings(selection, kernels[k]);
        configuration.is_default_kernel =
            asks_for_auto(&selection->kernels) && kernels[k] == target_kernel(target, "auto");
        if (!add_combinations(plan, &configuration, kernels[k], error))
            return false;
    }
    return true;
}

static int device_ordinal(const struct targets *targets, const struct target *target)
{
    const struct device *device = target->device;
    int ordinal = 1;
    for (const struct target *other = targets->items; other < target; other++)
        ordinal += other->workload == target->workload &&
                   other->device->backend == device->backend &&
                   strcmp(other->device->info.name, device->info.name) == 0;
    return ordinal;
}

/* Small tasks come first: they tell us cheaply whether the large ones are affordable. */
static bool add_input(struct plan *plan, const struct target *target, const struct input *input,
                      struct error *error)
{
    const struct method *method = &plan->inputs.method;
    const struct task **tasks = input_tasks_by_size(input, error);
    bool ok = tasks;
    for (size_t i = 0; ok && i < input->task_count; i++) {
        const bool is_first = plan->count == 0 || method->interleave_all;
        const struct configuration configuration = {
            .target = target,
            .device_ordinal = device_ordinal(plan->inputs.targets, target),
            .task = tasks[i],
            .limit_s = input->is_scaled_up ? method->budget_s : method->limit_s,
            .batch = is_first ? 1 : plan->configurations[plan->count - 1].batch + 1,
        };
        ok = add_task(plan, configuration, error);
    }
    free(tasks);
    return ok;
}

static uint64_t hash_on(uint64_t hash, const char *text)
{
    return hash_at_once(text, strlen(text), hash);
}

/* Time limits are left out, so that a sweep can be resumed with longer ones. */
static void identify(struct plan *plan)
{
    const struct method *method = &plan->inputs.method;
    const struct selection *selection = plan->inputs.selection;
    char text[1024];
    SET_TEXT(text, "%ld %g %d %d %ld %ld", method->repeats, method->precision, (int)method->energy,
             method->counters != NULL, selection->device_memory_mib, selection->subgroup_size);
    uint64_t hash = hash_on(0, text);
    for (size_t i = 0; method->counters && i < method->counters->count; i++)
        hash = hash_on(hash, method->counters->values[i]);

    for (size_t i = 0; i < plan->count; i++) {
        const struct configuration *configuration = &plan->configurations[i];
        const struct device *device = configuration->target->device;
        SET_TEXT(text, "%d %s %s %s %s", configuration->batch, configuration->task->id,
                 device->backend->name, device->info.name,
                 settings_describe(&configuration->request).text);
        hash = hash_on(hash, text);
    }
    SET_TEXT(plan->id, "%016" PRIx64, hash);
}

bool plan_build(struct plan *plan, const struct plan_inputs *inputs, struct error *error)
{
    *plan = (struct plan){.inputs = *inputs, .shard_count = 1};
    for (size_t i = 0; i < inputs->targets->count; i++) {
        const struct target *target = &inputs->targets->items[i];
        for (const struct input *input = agenda_inputs(inputs->agenda, target->workload); input;
             input = input->next)
            if (!add_input(plan, target, input, error))
                return false;
    }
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

size_t plan_target_end(const struct plan *plan, size_t first)
{
    size_t end = first;
    while (end < plan->count &&
           plan->configurations[end].target == plan->configurations[first].target)
        end++;
    return end;
}

double method_verifying_limit_s(const struct method *method)
{
    /* Limits that suit a fast device must leave the slow reference its usual sample. */
    const double least_s = 3;
    return MAX(method->timeout_s > 0 ? MIN(method->timeout_s, method->limit_s) : method->limit_s,
               least_s);
}

struct worker_setup plan_worker_setup(const struct plan_inputs *inputs, const struct target *target,
                                      const struct input *input)
{
    const struct method *method = &inputs->method;
    return (struct worker_setup){
        .target = target,
        .input = input,
        .caps = selection_caps(inputs->selection),
        .timeout_s = method->timeout_s > 0 ? method->timeout_s : TIMEOUT_BASE_S,
        .counters = method->counters,
        .read_sensors = true,
    };
}

bool plan_open_runner(struct runner *runner, const struct plan_inputs *inputs,
                      const struct target *target, const struct input *input,
                      struct verifier *verifier, struct error *error)
{
    const struct worker_setup setup = plan_worker_setup(inputs, target, input);
    *runner = (struct runner){target, input, worker_create(&setup, error), verifier,
                              .timeout_s = inputs->method.timeout_s};
    return runner->worker;
}

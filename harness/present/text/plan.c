#include "harness/present/text/plan.h"

#include <inttypes.h>

static void print_tunables(const struct configuration *configuration, bool late)
{
    const struct settings *request = &configuration->request;
    const struct kernel_info *kernel = target_kernel(configuration->target, request->kernel);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
        if (tunable_infos[tunable].is_late != late)
            continue;
        if (request->tunables[tunable])
            printf("\t%d", request->tunables[tunable]);
        else
            printf("\t%s", kernel->choices[tunable][0] ? "auto" : "-");
    }
}

static void print_tunable_keys(bool late)
{
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        if (tunable_infos[tunable].is_late == late)
            printf("\t%s", tunable_infos[tunable].key);
}

static void print_configuration(const struct configuration *configuration, bool names_workload)
{
    const struct target *target = configuration->target;
    const struct task *task = configuration->task;
    printf("%s\t%s\t%s", target->device->backend->name, target->device->info.name,
           configuration->request.kernel);
    print_tunables(configuration, false);
    printf("\t%s\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64, task->name ? task->name : "-", task->size,
           task->input->dataset_size, task->work);
    if (names_workload) {
        printf("\t%s\t%s", target->workload->name,
               task->input->problem ? task->input->problem : "-");
        print_tunables(configuration, true);
    }
    putchar('\n');
}

void plan_print(const struct plan *plan)
{
    static const char *const columns[] = {"task", "size", "dataset_size", "work"};
    const struct agenda *agenda = plan->inputs.agenda;
    const bool is_default = agenda->count == 1 && agenda->items->workload == workloads[0];
    printf("backend\tdevice\tkernel");
    print_tunable_keys(false);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        printf("\t%s", is_default ? workload_field(workloads[0], columns[i]) : columns[i]);
    if (!is_default) {
        printf("\tworkload\tproblem");
        print_tunable_keys(true);
    }
    putchar('\n');
    for (size_t i = 0; i < plan->count; i++)
        print_configuration(&plan->configurations[i], !is_default);
}

#include "harness/measure/reproducer.h"

static void print_number(const char *flag, long value)
{
    if (value)
        fprintf(stderr, " --%s %ld", flag, value);
}

void reproducer_print(const struct agenda *agenda, const struct selection *selection,
                      const struct target *target, const struct task *task,
                      const struct settings *settings)
{
    const struct device *device = target->device;
    if (!device->backend->dump_programs)
        return;
    fprintf(stderr,
            "To repeat the wrong answer and write its programs:\n  swbench kernels --check -o "
            "reproducer %s%s--workload %s --task %s",
            agenda->typed_flags, agenda->typed_flags[0] ? " " : "", target->workload->name,
            task->id);
    fprintf(stderr, " --backend %s --device %d --kernel %s", device->backend->name, device->number,
            settings->kernel);
    /* A preset would sweep what is left unsaid. */
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        if (settings->tunables[tunable])
            print_number(tunable_infos[tunable].flag, settings->tunables[tunable]);
        else if (target_kernel(target, settings->kernel)->choices[tunable][0])
            fprintf(stderr, " --%s auto", tunable_infos[tunable].flag);
    print_number("device-memory", selection->device_memory_mib);
    print_number("subgroup-size", selection->subgroup_size);
    fputc('\n', stderr);
}

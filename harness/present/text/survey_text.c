#include <stdio.h>

#include "harness/devices/target.h"
#include "harness/present/text/survey.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"

enum {
    LINE_SIZE = 1024
};

/* A line of a device's description; nothing if there is no text. */
static void print_line(const char *label, const char *text)
{
    if (text[0])
        printf("     %-8s %s\n", label, text);
}

static void print_driver(const struct device_info *info)
{
    const char *const parts[] = {info->vendor, info->driver, info->api};
    char text[LINE_SIZE] = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i][0])
            message_append(text, sizeof text, "; ", "%s", parts[i]);
    print_line("driver", text);
}

static void print_limits(const struct device_info *info)
{
    const struct {
        const char *before;
        uint64_t value;
        const char *after;
    } limits[] = {
        {"compute units ", (uint64_t)info->compute_units, ""},
        {"work-group ", (uint64_t)info->max_work_group, ""},
        {"sub-group ", (uint64_t)info->subgroup_size, ""},
        {"memory ", info->memory_bytes >> 20, " MiB"},
        {"buffer ", info->max_buffer_bytes >> 20, " MiB"},
        {"local ", info->local_memory_bytes >> 10, " KiB"},
    };
    char text[LINE_SIZE] = "";
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].value)
            message_append(text, sizeof text, "; ", "%s%s%s", limits[i].before,
                           display_count((double)limits[i].value).text, limits[i].after);
    print_line("limits", text);
}

static void print_kernel(const struct target *target, const struct kernel_info *kernel)
{
    char text[LINE_SIZE];
    if (kernel->unavailable[0]) {
        SET_TEXT(text, "%s is unavailable: %s", kernel->name, kernel->unavailable);
        print_line("kernel", text);
        return;
    }
    SET_TEXT(text, "%s%s: %s", kernel->name,
             kernel == target_kernel(target, "auto") ? " (auto)" : "", kernel->summary);
    print_line("kernel", text);

    text[0] = '\0';
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        for (const int *choice = kernel->choices[tunable]; *choice; choice++)
            if (choice == kernel->choices[tunable])
                message_append(text, sizeof text, "; ", "%s %d", tunable_infos[tunable].key,
                               *choice);
            else
                message_append(text, sizeof text, ",", "%d", *choice);
    print_line("", text);
}

static void print_device(const struct device *device, const struct energy_support *energy)
{
    const struct device_info *info = &device->info;
    printf("  %d: %s (%s)\n", device->number, info->name,
           info->is_software ? "software driver on the CPU" : info->type);
    print_driver(info);
    if (device_is_accelerator(device))
        print_line("id", device->id);
    print_limits(info);
    for (const struct workload *const *workload = workloads; *workload; workload++) {
        const struct target target = target_of(device, *workload);
        if (workloads[1])
            print_line("workload", (*workload)->name);
        for (int k = 0; k < target.kernels.count; k++)
            print_kernel(&target, &target.kernels.items[k]);
    }

    char text[LINE_SIZE];
    SET_TEXT(text, "%s%s", energy->missing[0] ? "unavailable: " : "available", energy->missing);
    print_line("energy", text);
}

static void print_backend(const struct survey *survey, const struct backend *backend)
{
    const struct inventory *inventory = &survey->inventory;
    printf("%s\n", backend->name);
    for (size_t i = 0; i < inventory->device_count; i++)
        if (inventory->devices[i].backend == backend)
            print_device(&inventory->devices[i], &survey->energy[i]);
    for (size_t i = 0; i < inventory->absence_count; i++)
        if (inventory->absences[i].backend == backend)
            printf("  unavailable: %s\n", inventory->absences[i].reason);
    printf("\n");
}

void survey_print(const struct survey *survey)
{
    for (const struct backend *const *backend = backends; *backend; backend++)
        if (survey_covers(survey, *backend))
            print_backend(survey, *backend);

    printf("counters\n");
    for (size_t i = 0; i < survey->counters.count; i++) {
        const struct counter_value *event = &survey->counters.values[i];
        printf("  %-20s %s%s\n", event->name, event->reason[0] ? "unavailable: " : "available",
               event->reason);
    }
}

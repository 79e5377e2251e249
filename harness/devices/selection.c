#include "harness/devices/selection.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"

#define FIELD(name) .offset = offsetof(struct selection, name)

const struct option_spec selection_options[] = {
    {"backend", .kind = OPTION_TEXT_LIST, FIELD(backends), .value_name = "NAMES",
     .help = "Backends to use, as 'swbench devices' lists them (default: all but simulators).",
     .key = "backend"},
    {"device", .kind = OPTION_TEXT_LIST, FIELD(devices), .value_name = "DEVICES",
     .help = "Devices to use: a backend's device number, a type (gpu, cpu), or part of a name "
             "(default: all).",
     .key = "device", .highest = 99},
    {"kernel", .kind = OPTION_TEXT_LIST, FIELD(kernels), .value_name = "NAMES",
     .help = "Kernels to use: auto (the best that the device supports), portable, all, or a name.",
     .key = "kernel", .sets_work = true},
    {"isa", .kind = OPTION_TEXT, FIELD(isa), .value_name = "NAME",
     .help = "The highest CPU instruction set to use (default: the CPU's best).",
     .choices = (const char *const[]){"avx512bw", "avx2", "sse2", "neon", "baseline", NULL}},
    {"device-memory", .kind = OPTION_NUMBER, FIELD(device_memory_mib), .value_name = "MIB",
     .help = "Use at most this many MiB of a GPU's memory, and stream data that needs more.",
     .lowest = 1, .highest = 1 << 30},
    {"subgroup-size", .kind = OPTION_NUMBER, FIELD(subgroup_size), .value_name = "N",
     .help = "Run at this sub-group size, where the device offers several.", .lowest = 1,
     .highest = 128},
    {0},
};

const struct option_spec together_options[] = {
    {"together", .kind = OPTION_FLAG, FIELD(is_together),
     .excludes = "work-group lanes rows groups",
     .why_not_both = "--together runs unlike devices; give their settings with --tuning",
     .help = "Share the work among all the selected devices, each through its likeliest backend."},
    {0},
};

static bool matches_device(const char *word, const struct target *target)
{
    const struct device *device = target->device;
    static const char *const types[] = {"cpu", "gpu", "accelerator"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcasecmp(word, types[i]) == 0)
            return strcmp(device->info.type, types[i]) == 0;

    /* Longer numbers are parts of names: --device 4090. */
    if (strlen(word) <= 2 && word[strspn(word, "0123456789")] == '\0')
        return strtol(word, NULL, 10) == device->number;
    return strcasecmp(word, "all") == 0 || strcasecmp(word, device->id) == 0 ||
           strcasestr(device->info.name, word);
}

static bool matches_kernel(const char *word, const struct target *target)
{
    return strcasecmp(word, "all") == 0 || target_kernel(target, word);
}

static void list_devices(const struct targets *targets, char *text, size_t size)
{
    const struct inventory *inventory = &targets->inventory;
    for (size_t i = 0; i < inventory->device_count; i++) {
        const struct device *device = &inventory->devices[i];
        message_append(text, size, "; ", "%s %d (%s) %.60s", device->backend->name, device->number,
                       device->info.type, device->info.name);
    }
}

static void list_kernels(const struct targets *targets, char *text, size_t size)
{
    message_append(text, size, "", "auto, all");
    for (size_t i = 0; i < targets->count; i++) {
        const struct kernel_list *kernels = &targets->items[i].kernels;
        for (int k = 0; k < kernels->count; k++) {
            size_t first = 0;
            while (!target_kernel(&targets->items[first], kernels->items[k].name))
                first++;
            if (first == i)
                message_append(text, size, ", ", "%s", kernels->items[k].name);
        }
    }
}

struct filter {
    const char *option;
    bool (*matches)(const char *word, const struct target *target);
    void (*list_choices)(const struct targets *targets, char *text, size_t size);
};

/* Keeps the targets that match any word. A word that matches none is taken for a mistake. */
static bool apply_filter(const struct filter *filter, const struct text_list *words,
                         struct targets *targets, struct error *error)
{
    for (size_t w = 0; w < words->count; w++) {
        bool matched = false;
        for (size_t i = 0; i < targets->count; i++)
            matched |= filter->matches(words->values[w], &targets->items[i]);
        if (!matched) {
            char choices[800] = "";
            filter->list_choices(targets, choices, sizeof choices);
            return fail_input(error, "--%s: '%.100s' matches none of: %s", filter->option,
                              words->values[w], choices);
        }
    }

    size_t kept = 0;
    for (size_t i = 0; i < targets->count; i++) {
        bool matched = words->count == 0;
        for (size_t w = 0; w < words->count; w++)
            matched |= filter->matches(words->values[w], &targets->items[i]);
        if (matched)
            targets->items[kept++] = targets->items[i];
    }
    targets->count = kept;
    return true;
}

static bool check_backends(const struct selection *selection, const struct inventory *inventory,
                           struct error *error)
{
    const struct text_list *names = &selection->backends;
    for (size_t a = 0; a < inventory->absence_count; a++) {
        const struct absence *absence = &inventory->absences[a];
        bool is_needed = inventory->device_count == 0;
        for (size_t i = 0; !selection->backends_are_optional && i < names->count; i++)
            is_needed |= strcasecmp(names->values[i], absence->backend->name) == 0;
        if (is_needed && !inventory_has_backend(inventory, absence->backend))
            return fail_input(error, "the %s backend is unavailable: %s", absence->backend->name,
                              absence->reason);
    }
    return true;
}

/* Kernels that need more than `isa` become unavailable, so that auto passes them over. */
static bool apply_isa(const char *isa, struct targets *targets, struct error *error)
{
    for (size_t i = 0; isa && i < targets->count; i++) {
        struct kernel_list *kernels = &targets->items[i].kernels;
        for (int k = 0; k < kernels->count; k++) {
            struct kernel_info *kernel = &kernels->items[k];
            if (!kernel->isas[0] || strstr(kernel->isas, isa))
                continue;
            if (strcmp(kernel->name, "portable") == 0)
                return fail_input(error, "--isa: '%s' is not one of this CPU's: %s", isa,
                                  kernel->present_isas);
            const struct kernel_info before = *kernel;
            SET_TEXT(kernel->unavailable, "the %s kernel needs one of: %s", before.name,
                     before.isas);
        }
    }
    return true;
}

static bool list_targets(const struct selection *selection, const struct agenda *agenda,
                         struct targets *targets, struct error *error)
{
    const struct inventory *inventory = &targets->inventory;
    targets->items =
        allocate(agenda->count * inventory->device_count, sizeof *targets->items, error);
    for (size_t w = 0; targets->items && w < agenda->count; w++)
        for (size_t d = 0; d < inventory->device_count; d++)
            targets->items[targets->count++] =
                target_of(&inventory->devices[d], agenda->items[w].workload);
    for (size_t i = 0; targets->items && i < targets->count; i++)
        targets->items[i].given_tunables = selection->given_tunables;
    return targets->items;
}

bool selection_apply(const struct selection *selection, const struct agenda *agenda,
                     struct targets *targets, struct error *error)
{
    static const struct filter by_device = {"device", matches_device, list_devices};
    static const struct filter by_kernel = {"kernel", matches_kernel, list_kernels};
    return (!selection->takes_stand_ins ||
            inventory_add_stand_ins(&targets->inventory, &selection->backends, error)) &&
           check_backends(selection, &targets->inventory, error) &&
           list_targets(selection, agenda, targets, error) &&
           apply_filter(&by_device, &selection->devices, targets, error) &&
           apply_filter(&by_kernel, &selection->kernels, targets, error) &&
           apply_isa(selection->isa, targets, error);
}

bool selection_discover(const struct selection *selection, const struct agenda *agenda,
                        double timeout_s, struct targets *targets, struct error *error)
{
    *targets = (struct targets){0};
    return inventory_discover(&targets->inventory, &selection->backends, DISCOVER_TO_RUN, timeout_s,
                              error) &&
           selection_apply(selection, agenda, targets, error);
}

void targets_free(struct targets *targets)
{
    inventory_free(&targets->inventory);
    free(targets->items);
    free(targets->together);
}

size_t selection_kernels(const struct text_list *names, const struct target *target,
                         const struct kernel_info *kernels[KERNELS_MAX])
{
    size_t count = 0;
    for (int k = 0; k < target->kernels.count; k++) {
        const struct kernel_info *kernel = &target->kernels.items[k];
        bool is_wanted = names->count == 0 && kernel == target_kernel(target, "auto");
        for (size_t i = 0; i < names->count; i++)
            is_wanted |= strcasecmp(names->values[i], "all") == 0 ||
                         kernel == target_kernel(target, names->values[i]);
        if (is_wanted)
            kernels[count++] = kernel;
    }
    return count;
}

/* As bits, from the weightiest down. */
static unsigned merit_of(const struct target *target, const struct kernel_info *kernel)
{
    const struct device *device = target->device;
    bool takes_given_tunables = true, is_parallel = device->info.is_software;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
        const bool has_tunable = kernel->choices[tunable][0] != 0;
        takes_given_tunables &= has_tunable || !(target->given_tunables >> tunable & 1);
        is_parallel |= has_tunable;
    }
    const bool merits[] = {!kernel->unavailable[0],       takes_given_tunables,
                           device_is_accelerator(device), is_parallel,
                           !device->info.is_software,     device->backend->is_native};
    unsigned bits = 1;
    for (size_t i = 0; i < COUNT_OF(merits); i++)
        bits = bits << 1 | merits[i];
    return bits;
}

const struct kernel_info *selection_likeliest(const struct selection *selection,
                                              const struct target *target, unsigned *merit)
{
    const struct kernel_info *kernels[KERNELS_MAX], *likeliest = NULL;
    const size_t count = selection_kernels(&selection->kernels, target, kernels);
    *merit = 0;
    for (size_t k = 0; k < count; k++)
        if (merit_of(target, kernels[k]) > *merit) {
            likeliest = kernels[k];
            *merit = merit_of(target, likeliest);
        }
    return likeliest;
}

struct settings selection_settings(const struct selection *selection,
                                   const struct kernel_info *kernel)
{
    struct settings settings = {0};
    SET_TEXT(settings.kernel, "%s", kernel->name);
    SET_TEXT(settings.isa, "%s", or_empty(selection->isa));
    return settings;
}

struct device_caps selection_caps(const struct selection *selection)
{
    return (struct device_caps){.memory_bytes = (uint64_t)selection->device_memory_mib << 20,
                                .subgroup_size = (uint32_t)selection->subgroup_size};
}

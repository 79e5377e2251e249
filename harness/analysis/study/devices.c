/* Tells which records ran on the same hardware, and gives each device a name of its own. */
#include <stdlib.h>

#include "harness/analysis/study/arrange.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"

static bool runs_on_cpu(const struct entry *entry)
{
    const struct record_device *device = &entry->record->device;
    return device->is_software || compare_texts(device->id, "cpu") == 0 ||
           compare_texts(device->type, "cpu") == 0;
}

/* A software driver names itself, such as "llvmpipe", so the host has the last word on a CPU. */
static struct model_name hardware_name(const struct entry *entry)
{
    const struct record_device *device = &entry->record->device;
    const char *cpu = run_text(entry->run->host, "cpu");
    return runs_on_cpu(entry) && *cpu ? names_model(cpu, NULL)
                                      : names_model(device->name, device->driver);
}

static int model_order(const struct entry *a, const struct entry *b)
{
    return strcmp(hardware_name(a).text, hardware_name(b).text);
}

static const char *hardware_id(const struct entry *entry)
{
    const struct record_device *device = &entry->record->device;
    return runs_on_cpu(entry) ? "cpu" : device->id ? device->id : device->name;
}

static bool same_host_member(const struct entry *a, const struct entry *b, const char *name)
{
    return strcmp(run_text(a->run->host, name), run_text(b->run->host, name)) == 0;
}

/* Containers and cloned images share ids and names, so all that is known must agree. */
static bool same_machine(const struct entry *a, const struct entry *b)
{
    return a->run == b->run || (same_host_member(a, b, "machine_id") &&
                                same_host_member(a, b, "name") && same_host_member(a, b, "cpu"));
}

static bool same_hardware(const struct entry *a, const struct entry *b)
{
    if (strcmp(hardware_id(a), hardware_id(b)) != 0 || !same_machine(a, b))
        return false;
    /* Where the host does not name its CPU, only a native backend's name can tell two apart. */
    const bool names_decide =
        runs_on_cpu(a) && a->run != b->run && !a->record->is_gpu_api && !b->record->is_gpu_api;
    return !names_decide || model_order(a, b) == 0;
}

static bool shards_of_one_plan(const struct run *a, const struct run *b)
{
    return a->shard_count > 1 && b->shard_count > 1 && a->plan_id &&
           compare_texts(a->plan_id, b->plan_id) == 0;
}

/* The shards of a plan land on any of a cluster's like devices, and make one curve together. */
static bool same_model_in_plan(const struct entry *a, const struct entry *b)
{
    return shards_of_one_plan(a->run, b->run) && model_order(a, b) == 0;
}

static bool is_other_in_plan(const struct entry *first, const struct entry *second)
{
    const struct record *a = first->record, *b = second->record;
    return a->device.ordinal != b->device.ordinal && strcmp(a->backend, b->backend) == 0 &&
           strcmp(a->device.name, b->device.name) == 0 &&
           shards_of_one_plan(first->run, second->run);
}

/* Accelerators, then CPUs, then software drivers whose CPU has no name but theirs. */
static int rank(const struct entry *entry)
{
    if (!runs_on_cpu(entry))
        return 0;
    return entry->record->is_gpu_api && !*run_text(entry->run->host, "cpu") ? 2 : 1;
}

/* A plan's first GPU is gathered from all its shards before the next. */
static int place_in_plan(const struct entry *entry)
{
    return entry->run->shard_count > 1 ? entry->record->device.ordinal : 0;
}

static int compare_by_hardware(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    int order = COMPARE(rank(a), rank(b));
    order = order ? order : model_order(a, b);
    order = order ? order : COMPARE(place_in_plan(a), place_in_plan(b));
    order = order ? order : COMPARE(a->run, b->run);
    return order ? order : strcmp(hardware_id(a), hardware_id(b));
}

struct sightings {
    /* The first of each device in each run, under each of its names. */
    const struct entry **entries;
    size_t count;
    bool *is_ruled_out; /* for each device, while an entry's is sought */
};

static const struct entry *find_in_run(const struct sightings *seen, const struct entry *entry)
{
    for (size_t i = seen->count; i-- > 0;)
        if (seen->entries[i]->run == entry->run && same_hardware(seen->entries[i], entry))
            return seen->entries[i];
    return NULL;
}

/* For hardware that is new to its run. It is none of the run's other devices, and none that has
 * another ordinal in the plan. */
static const struct study_device *find_in_other_runs(const struct study *study,
                                                     const struct sightings *seen,
                                                     const struct entry *entry)
{
    memset(seen->is_ruled_out, 0, study->device_count * sizeof(bool));
    for (size_t i = 0; i < seen->count; i++)
        if (seen->entries[i]->run == entry->run)
            seen->is_ruled_out[seen->entries[i]->device - study->devices] = true;
    if (entry->run->shard_count > 1 && !runs_on_cpu(entry))
        for (const struct entry *earlier = study->entries; earlier < entry; earlier++)
            if (is_other_in_plan(earlier, entry))
                seen->is_ruled_out[earlier->device - study->devices] = true;

    const struct study_device *found = NULL;
    for (size_t i = 0; i < seen->count; i++) {
        const struct entry *other = seen->entries[i];
        if (seen->is_ruled_out[other->device - study->devices])
            continue;
        if (same_model_in_plan(other, entry))
            return other->device;
        if (!found && same_hardware(other, entry))
            found = other->device;
    }
    return found;
}

static const struct study_device *add_device(struct study *study, const struct entry *entry)
{
    struct study_device *added = &study->devices[study->device_count++];
    *added = (struct study_device){.model = hardware_name(entry),
                                   .host = run_text(entry->run->host, "name"),
                                   .is_cpu = runs_on_cpu(entry)};
    return added;
}

static void assign_devices(struct study *study, struct sightings *seen)
{
    for (size_t i = 0; i < study->entry_count; i++) {
        struct entry *entry = &study->entries[i];
        const struct entry *known = find_in_run(seen, entry);
        entry->device = known ? known->device : find_in_other_runs(study, seen, entry);
        if (!entry->device)
            entry->device = add_device(study, entry);
        if (!known || model_order(known, entry) != 0)
            seen->entries[seen->count++] = entry;
    }
}

/* Devices of one model are told apart by their host and, where that is not enough, a number. */
static void name_device(struct study *study, struct study_device *device)
{
    int elsewhere = 0, alongside = 0, number = 1;
    for (size_t i = 0; i < study->device_count; i++) {
        const struct study_device *other = &study->devices[i];
        if (other == device || strcmp(device->model.text, other->model.text) != 0)
            continue;
        const bool same_host = strcmp(device->host, other->host) == 0;
        elsewhere += !same_host;
        alongside += same_host;
        number += same_host && other < device;
    }
    SET_TEXT(device->name, "%s", device->model.text);
    if (alongside)
        message_append(device->name, sizeof device->name, " ", "#%d", number);
    if (elsewhere && *device->host)
        message_append(device->name, sizeof device->name, " ", "on %s", device->host);
}

static bool matches(const struct entry *entry, const char *wanted)
{
    const struct record_device *device = &entry->record->device;
    if (strcasecmp(wanted, "cpu") == 0)
        return entry->device->is_cpu;
    if (strcasecmp(wanted, "gpu") == 0 || strcasecmp(wanted, "accelerator") == 0)
        return !entry->device->is_cpu && strcasecmp(wanted, or_empty(device->type)) == 0;
    return strcasestr(entry->device->name, wanted) ||
           (!device->is_software && strcasestr(or_empty(device->vendor), wanted)) ||
           strcasestr(run_text(entry->run->host, "name"), wanted);
}

static bool mark_wanted(const struct study *study, const char *wanted, bool *is_kept,
                        struct error *error)
{
    bool found = false;
    for (size_t i = 0; i < study->entry_count; i++)
        if (matches(&study->entries[i], wanted))
            found = is_kept[study->entries[i].device - study->devices] = true;
    if (found)
        return true;

    char names[sizeof error->message] = "";
    for (size_t i = 0; i < study->device_count; i++)
        message_append(names, sizeof names, "; ", "%s", study->devices[i].name);
    return fail_input(error, "no device in the results matches '%s'; they hold: %s", wanted, names);
}

static bool keep_wanted(struct study *study, const char *const *wanted, size_t wanted_count,
                        struct error *error)
{
    bool *is_kept = allocate(study->device_count, sizeof *is_kept, error);
    bool ok = is_kept != NULL;
    for (size_t i = 0; i < wanted_count && ok; i++)
        ok = mark_wanted(study, wanted[i], is_kept, error);

    size_t kept = 0;
    for (size_t i = 0; i < study->entry_count && ok; i++)
        if (is_kept[study->entries[i].device - study->devices])
            study->entries[kept++] = study->entries[i];
    study->entry_count = kept;
    free(is_kept);
    return ok;
}

bool arrange_devices(struct study *study, const char *const *wanted, size_t wanted_count,
                     struct error *error)
{
    struct sightings seen = {
        .entries = allocate(study->entry_count, sizeof(const struct entry *), error),
        .is_ruled_out = allocate(study->entry_count, sizeof(bool), error),
    };
    study->devices = allocate(study->entry_count, sizeof *study->devices, error);
    const bool ok = seen.entries && seen.is_ruled_out && study->devices;
    if (ok) {
        qsort(study->entries, study->entry_count, sizeof *study->entries, compare_by_hardware);
        assign_devices(study, &seen);
        for (size_t i = 0; i < study->device_count; i++)
            name_device(study, &study->devices[i]);
    }
    free(seen.entries);
    free(seen.is_ruled_out);
    return ok && (wanted_count == 0 || keep_wanted(study, wanted, wanted_count, error));
}

#include "harness/analysis/study/sightings.h"

#include <stdlib.h>

#include "harness/analysis/study/arrange.h"
#include "harness/probes/provenance.h"
#include "support/hash.h"
#include "support/json.h"
#include "support/memory.h"

enum {
    UUID_LENGTH = 36
};

static bool runs_on_cpu(const struct record_device *device)
{
    return device->is_software || compare_texts(device->id, "cpu") == 0 ||
           compare_texts(device->type, "cpu") == 0;
}

static const char *hardware_id(const struct record *record)
{
    const struct record_device *device = &record->device;
    return runs_on_cpu(device) ? "cpu" : device->id ? device->id : device->name;
}

/* The first release wrote only the id, which is the UUID where there is one. */
static const char *uuid_of(const struct sighting *sighting)
{
    const char *id = hardware_id(sighting->record);
    if (sighting->record->device.uuid && !runs_on_cpu(&sighting->record->device))
        return sighting->record->device.uuid;
    return strlen(id) == UUID_LENGTH && id[8] == '-' ? id : NULL;
}

static const char *address_of(const struct sighting *sighting)
{
    const char *address = sighting->record->device.pci_address;
    return address ? address : hardware_id(sighting->record);
}

/* Where the host does not say, the widest that was used, unless --isa held the run back. */
static const char *instruction_set_of(const struct sighting *sighting)
{
    const char *stated = run_text(sighting->run->host, "isa");
    if (*stated || *run_text(sighting->run->method, "isa"))
        return stated;
    for (const char *const *isa = instruction_sets; *isa; isa++)
        for (size_t i = 0; i < sighting->entry_count; i++)
            if (compare_texts(sighting->entries[i].record->isa, *isa) == 0)
                return *isa;
    return "";
}

static uint64_t hash_of(const char *text, uint64_t seed)
{
    return text ? hash_at_once(text, strlen(text), seed) : 0;
}

/* Containers and cloned images share ids and names, so all that is known must agree. */
static uint64_t hash_machine(const cJSON *host)
{
    return hash_of(run_text(host, "machine_id"),
                   hash_of(run_text(host, "name"), hash_of(run_text(host, "cpu"), 0)));
}

/* A software driver names itself, such as "llvmpipe", so the host has the last word on a CPU. */
static void describe(struct sighting *sighting)
{
    const struct record_device *device = &sighting->record->device;
    const cJSON *host = sighting->run->host;
    const char *cpu = run_text(host, "cpu");
    sighting->machine = hash_machine(host);
    sighting->plan = hash_of(sighting->run->shard_count > 1 ? sighting->run->plan_id : NULL, 0);
    sighting->uuid = hash_of(uuid_of(sighting), 0);
    sighting->is_cpu = runs_on_cpu(device);
    sighting->model = sighting->is_cpu && *cpu ? names_model(cpu, NULL)
                                               : names_model(device->name, device->driver);
    sighting->lasting = names_lasting(sighting->model.text, NULL);
    if (!sighting->is_cpu)
        return;
    sighting->cpu.isa = instruction_set_of(sighting);
    sighting->cpu.design = run_text(host, "cpu_design");
    const double cores = json_number(host, "cores");
    if (cores >= 1)
        SET_TEXT(sighting->cpu.cores, "%g %s", cores, cores == 1 ? "core" : "cores");
}

static bool names_its_hardware(const struct sighting *sighting)
{
    return !sighting->is_cpu || !sighting->record->is_gpu_api ||
           *run_text(sighting->run->host, "cpu");
}

static int compare_descriptions(const void *left, const void *right)
{
    const struct entry *first = left, *second = right;
    const struct record *a = first->record, *b = second->record;
    int order = COMPARE(first->run, second->run);
    order = order ? order : strcmp(hardware_id(a), hardware_id(b));
    order = order ? order : strcmp(a->backend, b->backend);
    order = order ? order : strcmp(a->device.name, b->device.name);
    return order ? order : strcmp(or_empty(a->device.driver), or_empty(b->device.driver));
}

/* A plan's first GPU is gathered from all its shards before the next. */
static int place_in_plan(const struct sighting *sighting)
{
    return sighting->run->shard_count > 1 ? sighting->record->device.ordinal : 0;
}

static int compare_by_hardware(const void *left, const void *right)
{
    const struct sighting *a = left, *b = right;
    int order = COMPARE(a->is_cpu, b->is_cpu);
    order = order ? order : COMPARE(names_its_hardware(b), names_its_hardware(a));
    order = order ? order : strcmp(a->model.text, b->model.text);
    order = order ? order : COMPARE(place_in_plan(a), place_in_plan(b));
    return order ? order : COMPARE(a->entries, b->entries);
}

struct sighting *sightings_list(struct study *study, size_t *count, struct error *error)
{
    struct sighting *sightings = NULL;
    size_t capacity = 0;
    *count = 0;
    if (!reserve(&sightings, &capacity, 1, sizeof *sightings, error))
        return NULL;
    qsort(study->entries, study->entry_count, sizeof *study->entries, compare_descriptions);
    for (size_t first = 0, end = 0; first < study->entry_count; first = end) {
        struct entry *entry = &study->entries[first];
        while (end < study->entry_count && compare_descriptions(entry, &study->entries[end]) == 0)
            end++;
        if (!reserve(&sightings, &capacity, *count + 1, sizeof *sightings, error)) {
            free(sightings);
            return NULL;
        }
        sightings[*count] = (struct sighting){.entries = entry,
                                              .entry_count = end - first,
                                              .run = entry->run,
                                              .record = entry->record};
        describe(&sightings[(*count)++]);
    }
    qsort(sightings, *count, sizeof *sightings, compare_by_hardware);
    return sightings;
}

static bool known_equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static bool same_id(const struct sighting *a, const struct sighting *b)
{
    return strcmp(hardware_id(a->record), hardware_id(b->record)) == 0;
}

static bool share_plan(const struct sighting *a, const struct sighting *b)
{
    return a->plan && a->plan == b->plan;
}

static bool share_uuid(const struct sighting *a, const struct sighting *b)
{
    return a->uuid && a->uuid == b->uuid;
}

static bool have_other_uuids(const struct sighting *a, const struct sighting *b)
{
    return a->uuid && b->uuid && a->uuid != b->uuid;
}

/* Each API may have its own name for a card, so names alone prove nothing between two drivers. */
static bool are_other_models(const struct sighting *a, const struct sighting *b)
{
    const struct record_device *first = &a->record->device, *second = &b->record->device;
    if (a->is_cpu || strcmp(a->lasting.text, b->lasting.text) == 0)
        return false;
    if (strcmp(a->record->backend, b->record->backend) == 0 &&
        names_same_driver(first->driver, second->driver))
        return true;
    return known_to_differ(first->vendor, second->vendor) || have_other_uuids(a, b);
}

static bool are_other_cpus(const struct sighting *a, const struct sighting *b)
{
    return known_to_differ(a->cpu.isa, b->cpu.isa) ||
           known_to_differ(a->cpu.design, b->cpu.design) ||
           known_to_differ(a->cpu.cores, b->cpu.cores) ||
           (names_its_hardware(a) && names_its_hardware(b) &&
            strcmp(a->model.text, b->model.text) != 0);
}

static bool are_others_in_plan(const struct sighting *a, const struct sighting *b)
{
    return a->record->device.ordinal != b->record->device.ordinal &&
           strcmp(a->record->backend, b->record->backend) == 0 &&
           strcmp(a->record->device.name, b->record->device.name) == 0 && share_plan(a, b);
}

bool sightings_contradict(const struct sighting *a, const struct sighting *b)
{
    if (a->claim || b->claim || a->is_cpu != b->is_cpu)
        return true;
    if (a->run == b->run)
        return !same_id(a, b);
    return a->is_cpu ? are_other_cpus(a, b) : are_others_in_plan(a, b);
}

static bool is_resumed(const struct sighting *a, const struct sighting *b)
{
    return a->machine == b->machine && same_id(a, b) &&
           known_equal(a->run->plan_id, b->run->plan_id) && known_equal(a->run->path, b->run->path);
}

static enum kinship kinship_between_runs(const struct sighting *a, const struct sighting *b)
{
    const bool is_alike = strcmp(a->lasting.text, b->lasting.text) == 0 &&
                          a->record->device.ordinal == b->record->device.ordinal;
    const bool may_be_one = !are_other_models(a, b);
    const bool has_one_address = may_be_one && strcmp(address_of(a), address_of(b)) == 0;
    if (share_plan(a, b) && (is_alike || has_one_address))
        return KIN_PLAN;
    if (a->is_split || b->is_split)
        return is_resumed(a, b) ? KIN_ID : KIN_NONE;
    if (may_be_one && share_uuid(a, b))
        return KIN_ID;
    if (a->machine != b->machine)
        return KIN_NONE;
    if (may_be_one && same_id(a, b))
        return KIN_ID;
    if (has_one_address && !have_other_uuids(a, b))
        return KIN_ADDRESS;
    return is_alike ? KIN_ALIKE : KIN_NONE;
}

enum kinship sightings_kinship(const struct sighting *a, const struct sighting *b)
{
    if (known_equal(a->claim, b->claim))
        return KIN_CERTAIN;
    if (a->machine != b->machine && !share_plan(a, b) && !share_uuid(a, b))
        return KIN_NONE;
    if (sightings_contradict(a, b) && !(a->run == b->run && same_id(a, b)))
        return KIN_NONE;
    return a->run == b->run ? KIN_CERTAIN : kinship_between_runs(a, b);
}

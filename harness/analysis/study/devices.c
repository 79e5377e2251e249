/* Gathers sightings into devices, by the rule and by the user's word. */
#include <stdlib.h>

#include "harness/analysis/study/arrange.h"
#include "harness/analysis/study/sightings.h"
#include "support/memory.h"

struct gathering {
    struct study *study;
    struct sighting *sightings, *end;
};

static bool groups_contradict(const struct sighting *first, const struct sighting *second)
{
    for (const struct sighting *a = first; a; a = a->next)
        for (const struct sighting *b = second; b; b = b->next)
            if (sightings_contradict(a, b))
                return true;
    return false;
}

/* The earlier of the two groups' first sightings stays first, and so names the device. */
static void unite(struct sighting *a, struct sighting *b)
{
    struct sighting *first = MIN(a, b), *joined = MAX(a, b), *last = joined;
    for (struct sighting *seen = joined; seen; seen = seen->next) {
        seen->first = first;
        last = seen;
    }
    last->next = first->next;
    first->next = joined;
}

static void unite_kin(const struct gathering *gathering, enum kinship kinship)
{
    for (struct sighting *b = gathering->sightings; b < gathering->end; b++)
        for (struct sighting *a = gathering->sightings; a < b; a++)
            if (a->first != b->first && sightings_kinship(a, b) == kinship &&
                (kinship == KIN_CERTAIN || !groups_contradict(a->first, b->first))) {
                b->is_presumed |= kinship == KIN_ALIKE;
                unite(a->first, b->first);
            }
}

static void learn(const char **known, const char *text)
{
    *known = *known && **known ? *known : or_empty(text);
}

static void add_device(struct study *study, const struct sighting *first)
{
    struct study_device *device = &study->devices[study->device_count++];
    *device = (struct study_device){.model = first->model,
                                    .host = run_text(first->run->host, "name"),
                                    .given_name = first->is_named ? first->claim : NULL,
                                    .split_from = first->is_split ? first->run->path : NULL,
                                    .is_cpu = first->is_cpu,
                                    .cpu = first->cpu};
    for (const struct sighting *seen = first; seen; seen = seen->next) {
        const struct record_device *described = &seen->record->device;
        learn(&device->vendor, described->is_software ? NULL : described->vendor);
        learn(&device->type, described->type);
        learn(&device->cpu.isa, seen->cpu.isa);
        learn(&device->cpu.design, seen->cpu.design);
        device->is_presumed |= seen->is_presumed;
        for (size_t i = 0; i < seen->entry_count; i++)
            seen->entries[i].device = device;
    }
}

static void gather(const struct gathering *gathering)
{
    for (struct sighting *seen = gathering->sightings; seen < gathering->end; seen++) {
        seen->first = seen;
        seen->next = NULL;
        seen->is_presumed = false;
    }
    for (enum kinship kinship = 0; kinship < KIN_NONE; kinship++)
        unite_kin(gathering, kinship);
    gathering->study->device_count = 0;
    for (const struct sighting *seen = gathering->sightings; seen < gathering->end; seen++)
        if (seen->first == seen)
            add_device(gathering->study, seen);
    arrange_device_names(gathering->study);
}

/* Gives the sightings that `which` matches the claim, or without one splits them. */
static bool mark(const struct gathering *gathering, const char *which, const char *claim,
                 bool is_name, struct error *error)
{
    bool is_found = false;
    for (struct sighting *seen = gathering->sightings; seen < gathering->end; seen++)
        if (entry_matches(seen->entries, which)) {
            is_found = true;
            seen->claim = claim;
            seen->is_named = is_name;
            seen->is_split = !claim;
        }
    return is_found || fail_no_device(gathering->study, which, error);
}

static bool mark_named(const struct gathering *gathering, const char *word, struct error *error)
{
    const char *equals = strrchr(word, '=');
    if (!equals || equals == word || !equals[1])
        return fail_input(error, "--name-device: '%.100s' is not WHICH=NAME", word);
    char *which = allocate_text(error, "%.*s", (int)(equals - word), word);
    const bool ok = which && mark(gathering, which, equals + 1, true, error);
    free(which);
    return ok;
}

/* Accelerators come first, so a device that holds both kinds starts with one. */
static bool check_kinds(const struct gathering *gathering, struct error *error)
{
    for (const struct sighting *seen = gathering->sightings; seen < gathering->end; seen++)
        if (seen->is_cpu != seen->first->is_cpu)
            return fail_input(error,
                              "'%.100s' would make one device of %s and the CPU %s; choose one "
                              "of a file's devices with FILE:gpu or FILE:cpu",
                              seen->claim, seen->first->model.text, seen->model.text);
    return true;
}

/* The user's words refer to the names that the rule alone gives. */
static bool obey(const struct gathering *gathering, const struct study_options *options,
                 struct error *error)
{
    const struct text_list *splits = &options->splits, *joins = &options->joins;
    bool ok = true;
    for (size_t i = 0; ok && i < splits->count; i++)
        ok = mark(gathering, splits->values[i], NULL, false, error);
    for (size_t i = 0; ok && i < joins->count; i++)
        ok = mark(gathering, joins->values[i], joins->values[i], false, error);
    for (size_t i = 0; ok && i < options->names.count; i++)
        ok = mark_named(gathering, options->names.values[i], error);
    if (ok && splits->count + joins->count + options->names.count > 0)
        gather(gathering);
    return ok && check_kinds(gathering, error);
}

bool arrange_devices(struct study *study, const struct study_options *options, struct error *error)
{
    size_t count;
    struct sighting *sightings = sightings_list(study, &count, error);
    bool ok = sightings && (study->devices = allocate(count, sizeof *study->devices, error));
    if (ok) {
        const struct gathering gathering = {study, sightings, sightings + count};
        gather(&gathering);
        ok = obey(&gathering, options, error);
    }
    free(sightings);
    return ok;
}

/* Gives each device a name of its own: its model, and what tells it from others of that model. */
#include "harness/analysis/study/arrange.h"
#include "harness/analysis/study/sightings.h"
#include "support/message.h"

enum {
    TRAIT_COUNT = 4
};

struct traits {
    const char *texts[TRAIT_COUNT];
};

static struct traits traits_of(const struct study_device *device)
{
    return (struct traits){
        {device->cpu.isa, device->cpu.design, device->cpu.cores, device->split_from}};
}

static bool are_rivals(const struct study_device *a, const struct study_device *b)
{
    return a != b && !a->given_name && !b->given_name && strcmp(a->model.text, b->model.text) == 0;
}

static bool tells_from_a_rival(const struct study *study, const struct study_device *device,
                               int trait)
{
    for (size_t i = 0; i < study->device_count; i++) {
        const struct study_device *other = &study->devices[i];
        if (are_rivals(device, other) && strcmp(device->host, other->host) == 0 &&
            known_to_differ(traits_of(device).texts[trait], traits_of(other).texts[trait]))
            return true;
    }
    return false;
}

static void name_by_traits(const struct study *study, struct study_device *device)
{
    char shown[STUDY_NAME_SIZE / 2] = "";
    for (int trait = 0; trait < TRAIT_COUNT; trait++)
        if (tells_from_a_rival(study, device, trait))
            message_append(shown, sizeof shown, ", ", "%s", traits_of(device).texts[trait]);
    SET_TEXT(device->name, "%.240s", device->given_name ? device->given_name : device->model.text);
    if (*shown)
        message_append(device->name, sizeof device->name, " ", "(%.200s)", shown);
}

/* From 1; 0 if no other device would have its name. */
static int number_among_equals(const struct study *study, const struct study_device *device)
{
    int equals = 0, number = 1;
    for (const struct study_device *other = study->devices;
         other < study->devices + study->device_count; other++)
        if (other != device && strcmp(device->name, other->name) == 0 &&
            (!are_rivals(device, other) || strcmp(device->host, other->host) == 0)) {
            equals++;
            number += other < device;
        }
    return equals ? number : 0;
}

static bool has_rival_elsewhere(const struct study *study, const struct study_device *device)
{
    for (size_t i = 0; i < study->device_count; i++)
        if (are_rivals(device, &study->devices[i]) &&
            strcmp(device->host, study->devices[i].host) != 0)
            return true;
    return false;
}

void arrange_device_names(struct study *study)
{
    struct study_device *const end = study->devices + study->device_count;
    for (struct study_device *device = study->devices; device < end; device++)
        name_by_traits(study, device);
    for (struct study_device *device = study->devices; device < end; device++)
        device->number = number_among_equals(study, device);
    for (struct study_device *device = study->devices; device < end; device++) {
        if (device->number)
            message_append(device->name, sizeof device->name, " ", "#%d", device->number);
        if (*device->host && has_rival_elsewhere(study, device))
            message_append(device->name, sizeof device->name, " ", "on %s", device->host);
    }
}

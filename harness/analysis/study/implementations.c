/* Splits each device's records by backend and driver, and labels the parts. */
#include <stdlib.h>

#include "harness/analysis/study/arrange.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"

/* A backend that this build does not know comes after those that it does. */
static int registry_position(const char *backend)
{
    int position = 0;
    while (backends[position] && strcmp(backends[position]->name, backend) != 0)
        position++;
    return position;
}

static int compare_by_driver(const void *left, const void *right)
{
    const struct entry *first = left, *second = right;
    const struct record *a = first->record, *b = second->record;
    int order = COMPARE(first->device, second->device);
    order = order ? order : COMPARE(registry_position(a->backend), registry_position(b->backend));
    order = order ? order : strcmp(a->backend, b->backend);
    if (!order && strcmp(a->device.name, b->device.name) != 0)
        order = compare_texts(names_model(a->device.name, a->device.driver).text,
                              names_model(b->device.name, b->device.driver).text);
    return order ? order : compare_texts(a->device.driver, b->device.driver);
}

/* What tells it from the others of its backend on its device, or NULL if there are none. */
static const char *distinction(const struct study *study, const struct implementation *own)
{
    const char *text = NULL;
    const struct implementation *other = own;
    const struct implementation *end = study->implementations + study->implementation_count;
    while (other > study->implementations && other[-1].device == own->device)
        other--;
    for (; other < end && other->device == own->device; other++) {
        if (other == own || other->backend_number != own->backend_number)
            continue;
        if (!own->driver->driver || compare_texts(own->driver->driver, other->driver->driver) == 0)
            return own->driver->name;
        text = own->driver->driver;
    }
    return text;
}

static bool has_tuned_record(const struct study *study, const char *backend)
{
    for (size_t i = 0; i < study->entry_count; i++) {
        const struct record *record = study->entries[i].record;
        if (strcmp(record->backend, backend) == 0 && !record_is_portable(record))
            return true;
    }
    return false;
}

static void describe_backend(struct study *study, size_t index, int *next_unknown)
{
    struct implementation *own = &study->implementations[index];
    for (size_t i = 0; i < index; i++) {
        if (strcmp(study->implementations[i].backend, own->backend) == 0) {
            own->backend_number = study->implementations[i].backend_number;
            own->backend_is_tuned = study->implementations[i].backend_is_tuned;
            return;
        }
    }
    const int position = registry_position(own->backend);
    own->backend_number = backends[position] ? position : (*next_unknown)++;
    own->backend_is_tuned = has_tuned_record(study, own->backend);
}

static void number_variant(struct study *study, size_t index)
{
    struct implementation *own = &study->implementations[index];
    for (size_t i = 0; i < index; i++) {
        const struct implementation *other = &study->implementations[i];
        if (strcmp(other->label, own->label) == 0) {
            own->variant = other->variant;
            return;
        }
        if (other->backend_number == own->backend_number)
            own->variant = MAX(own->variant, other->variant + 1);
    }
}

static void add_implementation(struct study *study, const struct entry *entry)
{
    const struct record *record = entry->record;
    struct implementation *added = &study->implementations[study->implementation_count++];
    *added = (struct implementation){
        .device = entry->device, .backend = record->backend, .driver = &record->device};
    const bool is_software =
        record->device.is_software || (entry->device->is_cpu && record->is_gpu_api);
    SET_TEXT(added->label, "%.100s%s", record->backend,
             record->is_simulator ? " in simulation"
             : is_software        ? " on the CPU"
                                  : "");
}

bool arrange_implementations(struct study *study, struct error *error)
{
    study->implementations = allocate(study->entry_count, sizeof *study->implementations, error);
    if (!study->implementations)
        return false;
    qsort(study->entries, study->entry_count, sizeof *study->entries, compare_by_driver);
    for (size_t i = 0; i < study->entry_count; i++) {
        struct entry *entry = &study->entries[i];
        if (i == 0 || compare_by_driver(entry - 1, entry) != 0)
            add_implementation(study, entry);
        entry->implementation = &study->implementations[study->implementation_count - 1];
    }

    int next_unknown = registry_position("");
    for (size_t i = 0; i < study->implementation_count; i++)
        describe_backend(study, i, &next_unknown);
    for (size_t i = 0; i < study->implementation_count; i++) {
        struct implementation *own = &study->implementations[i];
        const char *text = distinction(study, own);
        if (text)
            message_append(own->label, sizeof own->label, " ", "(%s)", text);
        number_variant(study, i);
    }
    return true;
}

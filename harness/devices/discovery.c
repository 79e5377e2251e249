#include "harness/devices/discovery.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "harness/devices/allocation.h"
#include "harness/devices/names.h"
#include "support/basics.h"
#include "support/interrupt.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/process.h"

/* Shared with the child, so that the number of drivers outlives one that aborts. */
struct listing {
    const struct backend *backend;
    int driver, driver_count;
    struct process process; /* that lists that driver */
    struct device_list list;
    const char *withholders[DEVICES_MAX];
    struct error error;
};

bool device_is_accelerator(const struct device *device)
{
    return strcmp(device->info.type, "cpu") != 0 && !device->info.is_software;
}

static bool add_absence(struct inventory *inventory, const struct backend *backend,
                        const char *reason, struct error *error)
{
    if (!reserve(&inventory->absences, &inventory->absence_capacity, inventory->absence_count + 1,
                 sizeof *inventory->absences, error))
        return false;
    struct absence *absence = &inventory->absences[inventory->absence_count++];
    *absence = (struct absence){.backend = backend};
    SET_TEXT(absence->reason, "%s", reason);
    return true;
}

static bool known_equal(const char *a, const char *b)
{
    return a[0] && strcmp(a, b) == 0;
}

static bool described_alike(const struct device_info *a, const struct device_info *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->driver, b->driver) == 0;
}

static bool same_accelerator(const struct device *a, const struct device *b)
{
    if (!device_is_accelerator(a) || !device_is_accelerator(b))
        return false;
    if (known_equal(a->info.pci_address, b->info.pci_address) && a->part == b->part)
        return true;
    /* Old Mesa gives all Intel GPUs of one model the same UUID. */
    const bool is_elsewhere = described_alike(&a->info, &b->info) &&
                              strcmp(a->info.pci_address, b->info.pci_address) != 0;
    return known_equal(a->info.uuid, b->info.uuid) && !is_elsewhere;
}

/* A driver that is registered twice lists everything twice, with or without a UUID. */
static bool is_listed_again(const struct device *earlier, const struct device *device)
{
    return earlier->backend == device->backend && described_alike(&earlier->info, &device->info) &&
           (same_accelerator(earlier, device) ||
            (earlier->driver != device->driver && earlier->index == device->index));
}

static int part_of(const struct device_list *list, int index)
{
    const struct device_info *info = &list->devices[index];
    int part = 0;
    for (const struct device_info *earlier = list->devices; earlier < info; earlier++)
        part +=
            described_alike(earlier, info) && known_equal(earlier->pci_address, info->pci_address);
    return part;
}

static bool is_taken(const struct inventory *inventory, const char *id)
{
    for (size_t i = 0; i < inventory->device_count; i++)
        if (strcmp(inventory->devices[i].id, id) == 0)
            return true;
    return false;
}

static void identify(const struct inventory *inventory, struct device *device)
{
    const struct device_info *info = &device->info;
    if (!device_is_accelerator(device))
        SET_TEXT(device->id, "cpu");
    else if (info->uuid[0] && !is_taken(inventory, info->uuid))
        SET_TEXT(device->id, "%s", info->uuid);
    else if (info->pci_address[0] && device->part == 0)
        SET_TEXT(device->id, "%s", info->pci_address);
    else if (info->pci_address[0])
        SET_TEXT(device->id, "%s #%d", info->pci_address, device->part);
    else
        SET_TEXT(device->id, "%.50s #%d", info->name, device->index);

    for (size_t i = 0; i < inventory->device_count; i++) {
        const struct device *earlier = &inventory->devices[i];
        device->number += earlier->backend == device->backend;
        if (same_accelerator(earlier, device))
            memcpy(device->id, earlier->id, sizeof device->id);
    }
}

static bool add_device(struct inventory *inventory, const struct listing *listing, int index,
                       struct error *error)
{
    struct device device = {.backend = listing->backend,
                            .driver = listing->driver,
                            .index = index,
                            .part = part_of(&listing->list, index),
                            .info = listing->list.devices[index]};
    const char *withholder = listing->withholders[index];
    if (withholder) {
        char reason[512];
        SET_TEXT(reason, "%s is not in %s", device.info.name, withholder);
        if (!add_absence(inventory, device.backend, reason, error))
            return false;
        inventory->absences[inventory->absence_count - 1].is_withheld = true;
        return true;
    }
    for (size_t i = 0; i < inventory->device_count; i++)
        if (is_listed_again(&inventory->devices[i], &device))
            return true;

    identify(inventory, &device);
    if (!reserve(&inventory->devices, &inventory->device_capacity, inventory->device_count + 1,
                 sizeof device, error))
        return false;
    inventory->devices[inventory->device_count++] = device;
    return true;
}

static void list_in_child(int socket, void *context)
{
    struct listing *listing = context;
    allocation_limit_drivers();
    const bool listed = listing->backend->list_devices(listing->driver, &listing->driver_count,
                                                       &listing->list, &listing->error);
    for (int index = 0; listed && index < listing->list.count; index++)
        listing->withholders[index] = listing->list.devices[index].is_stand_in
                                          ? NULL
                                          : allocation_withholder(&listing->list, index);
    socket_send(socket, &listed, sizeof listed);
}

static bool start_driver(struct listing *listing, struct error *error)
{
    process_stop(&listing->process, 0);
    memset(&listing->list, 0, sizeof listing->list);
    return process_start(&listing->process, list_in_child, listing, error);
}

static bool finish_driver(struct inventory *inventory, struct listing *listing, double timeout_s,
                          struct error *error)
{
    struct error cause;
    bool listed;
    if (!process_receive(&listing->process, &listed, sizeof listed, timeout_s, &cause)) {
        error_prefix(&cause, "listing the devices of driver %d", listing->driver);
        return interrupt_check(error) &&
               add_absence(inventory, listing->backend, cause.message, error);
    }
    if (!listed) {
        if (!add_absence(inventory, listing->backend, listing->error.message, error))
            return false;
        inventory->absences[inventory->absence_count - 1].is_foreign = listing->list.is_foreign;
        return true;
    }

    for (int index = 0; index < listing->list.count; index++)
        if (!add_device(inventory, listing, index, error))
            return false;
    return true;
}

static bool finish_backend(struct inventory *inventory, struct listing *listing, double timeout_s,
                           struct error *error)
{
    const struct backend *backend = listing->backend;
    if (backend->missing)
        return add_absence(inventory, backend, backend->missing, error);
    const size_t entries_before = inventory->device_count + inventory->absence_count;
    bool ok = finish_driver(inventory, listing, timeout_s, error);
    while (ok && ++listing->driver < listing->driver_count)
        ok = start_driver(listing, error) && finish_driver(inventory, listing, timeout_s, error);

    if (ok && inventory->device_count + inventory->absence_count == entries_before)
        return add_absence(inventory, backend, "no driver has a device", error);
    return ok;
}

/* A driver takes a good part of a second to start, so all the backends start theirs at once. */
static bool list_backends(struct inventory *inventory, const struct backend *const *wanted,
                          size_t count, double timeout_s, struct error *error)
{
    const size_t bytes = MAX(count, 1) * sizeof(struct listing);
    struct listing *listings =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (listings == MAP_FAILED)
        return fail(error, "out of memory to list devices in");

    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        listings[i].backend = wanted[i];
        ok = wanted[i]->missing || start_driver(&listings[i], error);
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = finish_backend(inventory, &listings[i], timeout_s, error);
    for (size_t i = 0; i < count; i++)
        process_stop(&listings[i].process, 0);
    munmap(listings, bytes);
    return ok;
}

static bool is_wanted(const struct text_list *names, enum discovery_purpose purpose,
                      const struct backend *backend)
{
    if (!names || names->count == 0 || text_list_has(names, "all"))
        if (purpose == DISCOVER_TO_LIST || !backend->is_simulator)
            return true;
    return names && text_list_has(names, backend->name);
}

static bool check_name(const char *name, struct error *error)
{
    char choices[512] = "all";
    for (const struct backend *const *backend = backends; *backend; backend++) {
        if (strcasecmp(name, (*backend)->name) == 0)
            return true;
        message_append(choices, sizeof choices, ", ", "%s", (*backend)->name);
    }
    return strcasecmp(name, "all") == 0 ||
           fail_input(error, "--backend: '%.100s' is not one of %s", name, choices);
}

bool inventory_discover(struct inventory *inventory, const struct text_list *names,
                        enum discovery_purpose purpose, double timeout_s, struct error *error)
{
    *inventory = (struct inventory){0};
    for (size_t i = 0; names && i < names->count; i++)
        if (!check_name(names->values[i], error))
            return false;

    const struct backend *wanted[BACKENDS_MAX];
    size_t count = 0;
    for (const struct backend *const *backend = backends; *backend && count < BACKENDS_MAX;
         backend++)
        if (is_wanted(names, purpose, *backend))
            wanted[count++] = *backend;
    if (!list_backends(inventory, wanted, count, timeout_s, error)) {
        inventory_free(inventory);
        return false;
    }
    names_tell_drivers_apart(inventory->devices, inventory->device_count);
    return true;
}

bool inventory_has_backend(const struct inventory *inventory, const struct backend *backend)
{
    for (size_t i = 0; i < inventory->device_count; i++)
        if (strcmp(inventory->devices[i].backend->name, backend->name) == 0)
            return true;
    return false;
}

bool inventory_add_stand_ins(struct inventory *inventory, const struct text_list *names,
                             struct error *error)
{
    for (const struct backend *const *backend = backends; *backend; backend++)
        if ((*backend)->stand_in && text_list_has(names, (*backend)->name) &&
            !inventory_has_backend(inventory, *backend) &&
            !list_backends(inventory, &(*backend)->stand_in, 1, DISCOVERY_TIMEOUT_S, error))
            return false;
    return true;
}

void inventory_free(struct inventory *inventory)
{
    free(inventory->devices);
    free(inventory->absences);
    *inventory = (struct inventory){0};
}

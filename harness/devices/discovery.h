/* Finds every backend's devices. Each driver is listed in a process of its own, so the caller
 * touches no driver and survives one that aborts or hangs. */
#pragma once

#include "backends/backend.h"
#include "support/options.h"

/* One device as one driver of one backend reaches it. */
struct device {
    const struct backend *backend;
    int driver, index; /* as `open` takes them */
    int number;        /* among the backend's devices, from 0: what --device takes */
    int part;          /* from 0, among its driver's devices at one address, such as tiles */
    char id[64];       /* names the hardware: equal under every backend, "cpu" on the CPU */
    struct device_info info;
};

/* Why a backend, one of its drivers or one of its devices cannot be used. */
struct absence {
    const struct backend *backend;
    char reason[512];
    bool is_withheld; /* by the user or the scheduler, as with CUDA_VISIBLE_DEVICES */
    bool is_foreign;  /* the machine has nothing of that vendor's, so nobody misses it */
};

/* Both lists are in the registry's order. A backend without devices has at least one absence. */
struct inventory {
    struct device *devices;
    size_t device_count, device_capacity;
    struct absence *absences;
    size_t absence_count, absence_capacity;
};

enum {
    DISCOVERY_TIMEOUT_S = 60
};

enum discovery_purpose {
    DISCOVER_TO_LIST,
    DISCOVER_TO_RUN, /* a simulator is left out unless it is named, even of "all" */
};

/* Lists the named backends, or all if `names` is NULL or empty; an unknown name is bad input.
 * `timeout_s` is for each driver. On failure nothing is left to free. */
bool inventory_discover(struct inventory *inventory, const struct text_list *names,
                        enum discovery_purpose purpose, double timeout_s, struct error *error);

bool inventory_has_backend(const struct inventory *inventory, const struct backend *backend);

/* Adds the stand-ins of those of the named backends that have no device. */
bool inventory_add_stand_ins(struct inventory *inventory, const struct text_list *names,
                             struct error *error);

void inventory_free(struct inventory *inventory);

/* False for the CPU, whichever API reaches it. */
bool device_is_accelerator(const struct device *device);

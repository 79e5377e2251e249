/* The CPU through the parasail library. Its solvers call the library through DYNAMIC(). */
#include "backends/backend.h"

#if WITH_PARASAIL

#include <parasail.h>

#include "backends/cpu/host.h"
#include "support/basics.h"
#include "support/dynamic.h"

static bool load_library(struct error *error)
{
    return dynamic_load("parasail", PARASAIL_LIBRARY, "parasail_version", error);
}

static bool list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error)
{
    (void)driver, (void)driver_count;
    if (!load_library(error))
        return false;
    int major, minor, patch;
    DYNAMIC(parasail_version)(&major, &minor, &patch);
    struct device_info *device = host_describe(list);
    SET_TEXT(device->driver, "parasail %d.%d.%d", major, minor, patch);
    return true;
}

static void *open_library(int driver, int device, const struct device_caps *caps,
                          struct error *error)
{
    (void)driver, (void)device, (void)caps;
    return load_library(error) ? PARASAIL_LIBRARY : NULL;
}

const struct backend parasail_backend = {"parasail", "parasail", .list_devices = list_devices,
                                         .open = open_library};

#else

const struct backend parasail_backend = {"parasail", "parasail",
                                         .missing = "built without parasail (libparasail-dev)"};

#endif

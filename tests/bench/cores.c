/* A registry in which each core that the process may use is a device. Linked in place of the real
 * one, it makes swbench-cores, which shows --together on a machine that has one physical device:
 * `make bench-together`. */
#include <sched.h>

#include "backends/backend.h"
#include "backends/cpu/host.h"
#include "support/basics.h"

static bool list_cores(int driver, int *driver_count, struct device_list *list, struct error *error)
{
    (void)driver, (void)driver_count, (void)error;
    for (int core = 0; core < MIN(host_threads(), DEVICES_MAX); core++) {
        struct device_info *device = host_describe(list);
        SET_TEXT(device->name, "core %d", core);
        SET_TEXT(device->type, "accelerator");
        device->compute_units = 1;
    }
    return true;
}

static void *open_core(int driver, int device, const struct device_caps *caps, struct error *error)
{
    (void)driver, (void)caps;
    static cpu_set_t chosen;
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed) && device-- == 0)
            CPU_SET(cpu, &chosen);
    if (sched_setaffinity(0, sizeof chosen, &chosen) == 0)
        return &chosen;
    error_set(error, ERROR_FAILED, "cannot keep to one core");
    return NULL;
}

static const struct backend cores_backend = {"cores", "simd", .list_devices = list_cores,
                                             .open = open_core};

const struct backend *const backends[] = {&cores_backend, NULL};

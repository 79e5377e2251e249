/* The two backends of our own code on the CPU: plain C, and OpenMP with vectors. */
#include "backends/cpu/host.h"
#include "support/basics.h"

static bool list_scalar(int driver, int *driver_count, struct device_list *list,
                        struct error *error)
{
    (void)driver, (void)driver_count, (void)error;
    host_describe(list);
    return true;
}

static bool list_simd(int driver, int *driver_count, struct device_list *list, struct error *error)
{
    (void)driver, (void)driver_count, (void)error;
    struct device_info *device = host_describe(list);
    SET_TEXT(device->api, "OpenMP %d", _OPENMP);
    return true;
}

const struct backend scalar_backend = {"scalar", "scalar", .list_devices = list_scalar};
const struct backend simd_backend = {"simd", "simd", .list_devices = list_simd};

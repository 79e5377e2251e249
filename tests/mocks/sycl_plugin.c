/* The SYCL plug-in of a machine with two Intel GPUs of one model and an NVIDIA GPU. Level Zero and
 * OpenCL both list Intel's, in opposite orders, and only Level Zero knows their addresses. No
 * device opens. */
#include <stdio.h>
#include <sycl_fingerprint.h>

#include "backends/sycl/plugin.h"
#include "support/basics.h"

static const struct {
    int driver;
    const char *name, *address;
    uint32_t vendor_id;
    uint8_t uuid_start;
} views[] = {
    {0, "Arc", "0000:03:00.0", VENDOR_INTEL, 0xa1},
    {0, "Arc", "0000:04:00.0", VENDOR_INTEL, 0xa2},
    {1, "Arc", "", VENDOR_INTEL, 0xa2},
    {1, "Arc", "", VENDOR_INTEL, 0xa1},
    {2, "Hopper", "0000:3B:00.0", VENDOR_NVIDIA, 0},
};

static bool list_devices(int driver, int *driver_count, struct sycl_device devices[DEVICES_MAX],
                         int *count, struct error *error)
{
    static const char *const drivers[] = {"Level-Zero 1.6", "OpenCL Graphics 25.1", "CUDA 12.9"};
    (void)error;
    *driver_count = COUNT_OF(drivers);
    *count = 0;
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        if (views[i].driver != driver)
            continue;
        struct sycl_device *device = &devices[(*count)++];
        *device = (struct sycl_device){
            {.type = "gpu", .vendor_id = views[i].vendor_id, .max_work_group = 1024},
            .has_uuid = views[i].uuid_start != 0,
            .uuid = {views[i].uuid_start},
            .subgroup_sizes = 16 | 32};
        SET_TEXT(device->info.name, "%s", views[i].name);
        SET_TEXT(device->info.driver, "%s", drivers[driver]);
        SET_TEXT(device->info.pci_address, "%s", views[i].address);
    }
    return true;
}

static struct compute *open_device(int driver, int device, struct adapter **adapter,
                                   struct error *error)
{
    (void)driver, (void)device, (void)adapter;
    *error = (struct error){ERROR_FAILED, "SYCL cannot open the device: it is a mock"};
    return NULL;
}

const struct sycl_plugin swbench_sycl_plugin = {SYCL_FINGERPRINT, list_devices, open_device};

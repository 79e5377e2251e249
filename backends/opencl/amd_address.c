#include "backends/opencl/amd_address.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/environment.h"
#include "backends/runtimes.h"
#include "support/basics.h"

/* cl_amd_device_attribute_query's, which the Khronos headers do not declare. */
struct topology {
    cl_uint type; /* 1 on PCI */
    cl_uchar unused[17], bus, slot, function;
};

static int number_in_platform(cl_device_id id)
{
    cl_platform_id platform = NULL;
    cl_device_id ids[DEVICES_MAX] = {0};
    DYNAMIC(clGetDeviceInfo)(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    DYNAMIC(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_GPU, DEVICES_MAX, ids, NULL);
    for (int number = 0; number < DEVICES_MAX; number++)
        if (ids[number] == id)
            return number;
    return -1;
}

/* The driver lists the runtime's GPUs, or those of them that GPU_DEVICE_ORDINAL names. */
static long number_in_runtime(cl_device_id id)
{
    const int number = number_in_platform(id);
    const char *item = environment_or("GPU_DEVICE_ORDINAL", NULL);
    if (!item)
        return number;
    for (int i = 0; i < number && strchr(item, ','); i++)
        item = strchr(item, ',') + 1;
    return strtol(item, NULL, 10);
}

/* `place` is an address from its first colon on. */
static bool is_at(const char *address, const char *place)
{
    return strcmp(address + strcspn(address, ":"), place) == 0;
}

static void locate_in_sysfs(const char *place, struct device_info *device)
{
    char pattern[64];
    glob_t found = {0};
    SET_TEXT(pattern, "/sys/bus/pci/devices/*%s", place);
    if (glob(pattern, 0, NULL, &found) != 0)
        SET_TEXT(device->pci_address, "0000%s", place);
    else if (found.gl_pathc == 1)
        SET_TEXT(device->pci_address, "%s", strrchr(found.gl_pathv[0], '/') + 1);
    globfree(&found);
}

void opencl_locate_amd(cl_device_id id, struct device_info *device)
{
    struct topology topology = {0};
    DYNAMIC(clGetDeviceInfo)(id, CL_DEVICE_TOPOLOGY_AMD, sizeof topology, &topology, NULL);
    if (topology.type != 1)
        return;
    char place[16];
    SET_TEXT(place, ":%02x:%02x.%x", topology.bus, topology.slot, topology.function);

    const struct gpu_addresses gpus = runtime_rocm_gpus();
    const long own = number_in_runtime(id);
    int candidates = 0, chosen = 0;
    for (int i = 0; i < gpus.count; i++)
        if (is_at(gpus.items[i], place) && (candidates++ == 0 || i == own))
            chosen = i;
    if (candidates == 0)
        locate_in_sysfs(place, device);
    else if (candidates == 1 || chosen == own)
        SET_TEXT(device->pci_address, "%s", gpus.items[chosen]);
}

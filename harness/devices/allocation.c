#include "harness/devices/allocation.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/runtimes.h"
#include "support/basics.h"

static int pci_order(const struct device_info *a, const struct device_info *b)
{
    return strcmp(a->pci_address, b->pci_address);
}

/* Intel's runtime puts discrete GPUs first, unless it is told not to. */
static int intel_order(const struct device_info *a, const struct device_info *b)
{
    const bool is_by_address = strtol(or_empty(getenv("ZE_ENABLE_PCI_ID_DEVICE_ORDER")), NULL, 10);
    const int order = COMPARE(strcmp(a->pci_address, INTEL_INTEGRATED_GPU_ADDRESS) == 0,
                              strcmp(b->pci_address, INTEL_INTEGRATED_GPU_ADDRESS) == 0);
    return order && !is_by_address ? order : pci_order(a, b);
}

/* CUDA numbers the fastest GPU first, by a rule that it does not publish, and ROCm follows the
 * kernel's topology. So they are asked where they are installed, and `order` serves elsewhere. */
static const struct mask {
    const char *vendor, *variable;
    int (*order)(const struct device_info *a, const struct device_info *b);
    struct gpu_addresses (*ask_runtime)(void);
} MASKS[] = {
    {"NVIDIA", "CUDA_VISIBLE_DEVICES", pci_order, runtime_cuda_gpus},
    {"AMD", "ROCR_VISIBLE_DEVICES", pci_order, runtime_rocm_gpus},
    {"Advanced Micro Devices", "ROCR_VISIBLE_DEVICES", pci_order, runtime_rocm_gpus},
    {"Intel", "ZE_AFFINITY_MASK", intel_order, NULL},
};

/* PoCL before and since 4.0, lavapipe, and Intel's CPU runtime. */
static const char *const THREAD_VARIABLES[] = {"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT",
                                               "LP_NUM_THREADS", "DPCPP_CPU_NUM_CUS"};

void allocation_limit_drivers(void)
{
    const int cpus = MIN(omp_get_max_threads(), omp_get_thread_limit());
    if (cpus >= sysconf(_SC_NPROCESSORS_ONLN))
        return;
    char text[16];
    SET_TEXT(text, "%d", cpus);
    for (size_t i = 0; i < COUNT_OF(THREAD_VARIABLES); i++)
        setenv(THREAD_VARIABLES[i], text, false);
}

static bool is_gpu_of(const struct device_info *device, const char *vendor)
{
    return strcmp(device->type, "cpu") != 0 && !device->is_software &&
           strcasestr(device->vendor, vendor);
}

/* A mask may shorten a UUID, and dashes are optional. */
static bool uuid_starts_with(const char *uuid, const char *prefix)
{
    for (; *prefix; prefix++) {
        uuid += strspn(uuid, "-");
        if (*prefix != '-' && strncasecmp(uuid++, prefix, 1) != 0)
            return false;
    }
    return true;
}

/* A mask is a comma list of "GPU-<uuid>" and of ranks, and ends at anything else. Gives the number
 * of its items, and says whether the device is among them. */
static int read_mask(const char *text, const struct device_info *device, int rank, bool *is_named)
{
    char copy[4096];
    SET_TEXT(copy, "%s", text);
    int count = 0;
    *is_named = false;
    for (char *rest = copy; rest; count++) {
        char *item = strsep(&rest, ","), *end;
        const long number = strtol(item, &end, 10);
        const bool is_number = end != item && number >= 0;
        const bool is_uuid = strncmp(item, "GPU-", 4) == 0 || strncmp(item, "MIG-", 4) == 0;
        if (!is_number && !is_uuid)
            break;
        *is_named |= is_number ? number == rank : uuid_starts_with(device->uuid, item + 4);
    }
    return count;
}

static bool mask_allows(const struct mask *mask, const char *text, const struct device_list *list,
                        const struct device_info *device)
{
    int rank = 0, listed = 0;
    for (const struct device_info *other = list->devices; other < list->devices + list->count;
         other++) {
        if (!is_gpu_of(other, mask->vendor) || strcmp(other->driver, device->driver) != 0)
            continue;
        const int order = mask->order(other, device);
        rank += order < 0 || (order == 0 && other < device);
        listed++;
    }
    bool is_named;
    const int named = read_mask(text, device, rank, &is_named);
    if (listed <= named) /* the driver has applied the mask already */
        return true;
    if (named == 0 || !mask->ask_runtime || !device->pci_address[0])
        return is_named;

    const struct gpu_addresses visible = mask->ask_runtime();
    for (int i = 0; i < visible.count; i++)
        if (strcmp(visible.items[i], device->pci_address) == 0)
            return true;
    return visible.count == 0 && is_named;
}

const char *allocation_withholder(const struct device_list *list, int index)
{
    const struct device_info *device = &list->devices[index];
    for (const struct mask *mask = MASKS; mask < MASKS + COUNT_OF(MASKS); mask++) {
        const char *text = getenv(mask->variable);
        if (text && is_gpu_of(device, mask->vendor) && !mask_allows(mask, text, list, device))
            return mask->variable;
    }
    return NULL;
}

/* wgpu's adapters. WebGPU tells little of a device, so the Vulkan driver under it is asked which
 * GPU it is and how large. */
#include <limits.h>
#include <string.h>

#include "backends/gpu/environment.h"
#include "backends/vulkan/vulkan.h"
#include "backends/webgpu/browser.h"
#include "backends/webgpu/shader.h"
#include "backends/webgpu/webgpu.h"
#include "support/basics.h"

/* Its structures change from one major version to the next. */
enum {
    WGPU_MAJOR = 27
};

struct adapters {
    WGPUInstance instance;
    WGPUAdapter items[DEVICES_MAX];
};

static bool load_library(struct error *error)
{
    static const char title[] = "wgpu-native", file[] = "libwgpu_native.so";
    char in_conda[PATH_MAX];
    SET_TEXT(in_conda, "%s/lib/%s", environment_or("CONDA_PREFIX", "/usr/local"), file);
    struct error ignored;
    if (!dynamic_load(title, file, "wgpuGetVersion", error) &&
        !dynamic_load(title, in_conda, "wgpuGetVersion", &ignored))
        return false;
    const uint32_t major = DYNAMIC(wgpuGetVersion)() >> 24;
    return major == WGPU_MAJOR || fail_unsupported(error, "%s is of version %u, and must be of %d",
                                                   file, major, WGPU_MAJOR);
}

static bool has_name(WGPUAdapter adapter, const char *name)
{
    WGPUAdapterInfo info = {0};
    DYNAMIC(wgpuAdapterGetInfo)(adapter, &info);
    const bool is_equal =
        info.device.length == strlen(name) && memcmp(info.device.data, name, strlen(name)) == 0;
    DYNAMIC(wgpuAdapterInfoFreeMembers)(info);
    return is_equal;
}

static void restrict_to(WGPUAdapter adapter, struct device_info *device)
{
    WGPULimits limits = {0};
    DYNAMIC(wgpuAdapterGetLimits)(adapter, &limits);
    const uint32_t version = DYNAMIC(wgpuGetVersion)();
    SET_TEXT(device->api, "WebGPU, wgpu-native %u.%u.%u", version >> 24, version >> 16 & 0xff,
             version >> 8 & 0xff);
    device->max_work_group =
        (int)MIN(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
    device->local_memory_bytes = limits.maxComputeWorkgroupStorageSize - DIALECT_LOCAL_BYTES;
    device->max_buffer_bytes =
        MIN(limits.maxStorageBufferBindingSize, limits.maxBufferSize) & ~3ULL;
    device->max_work_groups = MIN(limits.maxComputeWorkgroupsPerDimension, INT32_MAX);
    device->features = device->shuffle_width = device->max_shuffle_work_group = 0;
}

/* Keeps those of Vulkan's devices that wgpu offers too. Both list them in the driver's order. */
static void match_adapters(struct adapters *adapters, struct device_list *list)
{
    WGPUAdapter offered[DEVICES_MAX];
    size_t count = DYNAMIC(wgpuInstanceEnumerateAdapters)(adapters->instance, NULL, NULL);
    count = count <= DEVICES_MAX
                ? DYNAMIC(wgpuInstanceEnumerateAdapters)(adapters->instance, NULL, offered)
                : 0;
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        for (size_t next = 0; next < count; next++)
            if (offered[next] && has_name(offered[next], list->devices[i].name)) {
                list->devices[kept] = list->devices[i];
                restrict_to(offered[next], &list->devices[kept]);
                adapters->items[kept++] = offered[next];
                offered[next] = NULL;
                break;
            }
    list->count = kept;
    for (size_t i = 0; i < count; i++)
        RELEASE(Adapter, offered[i]);
}

static bool start_driver(int driver, int *driver_count, struct adapters *adapters,
                         struct device_list *list, struct error *error)
{
    if (!vulkan_list_devices(driver, driver_count, list, error))
        return false;
    if (list->count == 0)
        return true;
    /* wgpu has no flag for "none", and would take 0 for its defaults. */
    const WGPUInstanceExtras extras = {{.sType = (WGPUSType)WGPUSType_InstanceExtras},
                                       .backends = WGPUInstanceBackend_Vulkan,
                                       .flags = WGPUInstanceFlag_DiscardHalLabels};
    const struct driver_choice choice = vulkan_choose_driver(driver, driver_count);
    adapters->instance =
        DYNAMIC(wgpuCreateInstance)(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    if (adapters->instance)
        match_adapters(adapters, list);
    vulkan_undo_choice(choice);
    return adapters->instance || fail(error, "wgpu-native does not start");
}

/* Mesa's layer would ask the desktop for its GPU when wgpu starts it, complain if there is none,
 * and otherwise order the two lists differently. */
static bool find_adapters(int driver, int *driver_count, struct adapters *adapters,
                          struct device_list *list, struct error *error)
{
    if (driver == ALL_DRIVERS)
        return fail_unsupported(error, "it would run spirv-opt, and change the environment");
    if (!load_library(error) || !shader_check_optimizer(error))
        return false;
    char *before = environment_replace("NODEVICE_SELECT", "1");
    const bool ok = start_driver(driver, driver_count, adapters, list, error);
    environment_restore("NODEVICE_SELECT", before);
    return ok;
}

static void release_adapters(struct adapters *adapters)
{
    for (size_t i = 0; i < DEVICES_MAX; i++)
        RELEASE(Adapter, adapters->items[i]);
    RELEASE(Instance, adapters->instance);
}

bool webgpu_list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error)
{
    struct adapters adapters = {0};
    const bool ok = find_adapters(driver, driver_count, &adapters, list, error);
    release_adapters(&adapters);
    return ok;
}

bool webgpu_find(struct webgpu *webgpu, int driver, int device, struct error *error)
{
    struct adapters adapters = {0};
    struct device_list list = {0};
    int driver_count;
    const bool ok = find_adapters(driver, &driver_count, &adapters, &list, error) &&
                    (device < list.count || fail(error, "the driver no longer lists this device"));
    if (ok) {
        webgpu->compute.device = list.devices[device];
        webgpu->instance = adapters.instance;
        webgpu->adapter = adapters.items[device];
        adapters.instance = NULL;
        adapters.items[device] = NULL;
    }
    release_adapters(&adapters);
    return ok;
}

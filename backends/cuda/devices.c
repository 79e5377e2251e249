/* What a device is and can do. This is where CUDA and HIP differ most. */
#include <stdlib.h>

#include "backends/cuda/cuda.h"
#include "backends/gpu/identity.h"
#include "support/basics.h"

enum attribute {
    MAX_THREADS,
    SHARED_BYTES,
    WARP_SIZE,
    UNITS,
    GENERATION,
    REVISION,
};

/* Of hipDeviceProp_t in ROCm 6 and 7. */
struct hip_properties {
    _Alignas(size_t) char before[1160];
    char architecture[256];
    char after[56];
};

static int attribute(const struct cuda *cuda, enum attribute which)
{
    static const int keys[][2] = {
        [MAX_THREADS] = {1, 56}, [SHARED_BYTES] = {8, 74}, [WARP_SIZE] = {10, 87},
        [UNITS] = {16, 63},      [GENERATION] = {75, 23},  [REVISION] = {76, 61}};
    int value = 0;
    cuda->runtime.get_attribute(&value, keys[which][cuda->runtime.flavour], cuda->device);
    return value;
}

void cuda_target_nvidia(struct cuda *cuda, int generation, int revision)
{
    struct device_info *device = &cuda->compute.device;
    identify_vendor(device, VENDOR_NVIDIA, "");
    SET_TEXT(cuda->target_option, "-arch=sm_%d%d", generation, revision);
    device->features = FEATURE_INT16 | FEATURE_FP64 | (generation >= 8 ? FEATURE_PTX_FP16 : 0) |
                       (generation >= 9 && cuda->compiler.major >= 12 ? FEATURE_PTX_DPX : 0);
}

void cuda_target_amd(struct cuda *cuda, const char *architecture)
{
    struct device_info *device = &cuda->compute.device;
    identify_vendor(device, VENDOR_AMD, "");
    SET_TEXT(cuda->target_option, "--offload-arch=%s", architecture);
    device->features = FEATURE_INT16 | FEATURE_FP16 | FEATURE_FP64;
}

static bool describe_nvidia(struct cuda *cuda, struct error *error)
{
    struct device_info *device = &cuda->compute.device;
    uint8_t uuid[16];
    if (!CUDA_CALL(get_uuid, uuid, cuda->device))
        return false;
    identify_uuid(device, uuid);
    SET_TEXT(device->api, "CUDA %d.%d", cuda->runtime.major, cuda->runtime.minor);
    SET_TEXT(device->driver, "%s with NVRTC %d.%d", device->api, cuda->compiler.major,
             cuda->compiler.minor);
    cuda_target_nvidia(cuda, attribute(cuda, GENERATION), attribute(cuda, REVISION));
    return true;
}

/* HIP's UUID is a serial number that no other API gives, so the PCI address stands alone. */
static bool describe_amd(struct cuda *cuda, struct error *error)
{
    struct device_info *device = &cuda->compute.device;
    struct hip_properties properties;
    if (!CUDA_CALL(get_properties, &properties, cuda->device))
        return false;
    SET_TEXT(device->api, "HIP %d.%d", cuda->runtime.major, cuda->runtime.minor);
    SET_TEXT(device->driver, "ROCm %s", device->api);
    cuda_target_amd(cuda, properties.architecture);
    correct_rocm_units(device, attribute(cuda, GENERATION));
    return true;
}

static bool describe_location(struct cuda *cuda, struct error *error)
{
    char text[32], *rest = text;
    if (!CUDA_CALL(get_address, text, sizeof text, cuda->device))
        return false;
    uint32_t parts[4] = {0};
    for (size_t i = 0; i < COUNT_OF(parts) && *rest; i++)
        parts[i] = (uint32_t)strtoul(rest + (i > 0), &rest, 16);
    identify_pci(&cuda->compute.device, parts[0], parts[1], parts[2], parts[3]);
    return true;
}

bool cuda_describe(struct cuda *cuda, int number, struct error *error)
{
    struct device_info *device = &cuda->compute.device;
    size_t memory_bytes = 0;
    *device = (struct device_info){.type = "gpu"};
    if (!CUDA_CALL(get_device, &cuda->device, number) ||
        !CUDA_CALL(get_name, device->name, sizeof device->name, cuda->device) ||
        !CUDA_CALL(get_memory, &memory_bytes, cuda->device) || !describe_location(cuda, error))
        return false;

    device->memory_bytes = device->max_buffer_bytes = memory_bytes;
    device->local_memory_bytes = (uint64_t)attribute(cuda, SHARED_BYTES);
    device->compute_units = attribute(cuda, UNITS);
    device->subgroup_size = attribute(cuda, WARP_SIZE);
    device->shuffle_width = (uint32_t)device->subgroup_size;
    device->max_work_group = attribute(cuda, MAX_THREADS);
    /* HIP counts a dispatch's invocations in 32 bits. */
    device->max_work_groups = UINT32_MAX / (uint32_t)MAX(device->max_work_group, 2);
    if (!(cuda->runtime.flavour == FLAVOUR_HIP ? describe_amd : describe_nvidia)(cuda, error))
        return false;
    estimate_resident_lanes(device, false);
    return true;
}

bool cuda_start(struct cuda *cuda, enum flavour flavour, int *count, struct error *error)
{
    struct runtime *runtime = &cuda->runtime;
    *count = 0;
    if (!runtime_load(runtime, flavour, error))
        return false;
    const int started = runtime->init(0);
    /* Without a device, HIP's start fails as "invalid device", and only its count tells why. */
    if (started == STATUS_NO_DEVICE || runtime->count_devices(count) == STATUS_NO_DEVICE)
        return true;
    return runtime_check(runtime, started, "init", error) && CUDA_CALL(count_devices, count) &&
           compiler_load(&cuda->compiler, flavour, runtime->major, error);
}

bool cuda_list_devices(enum flavour flavour, struct device_list *list, struct error *error)
{
    struct cuda cuda = {0};
    int count;
    if (!cuda_start(&cuda, flavour, &count, error)) {
        list->is_foreign = !cuda.runtime.init;
        return false;
    }
    for (; list->count < MIN(count, DEVICES_MAX); list->count++) {
        if (!cuda_describe(&cuda, list->count, error))
            return false;
        list->devices[list->count] = cuda.compute.device;
    }
    return true;
}

/* What an OpenCL device is and can do. */
#include <string.h>

#include "backends/gpu/identity.h"
#include "backends/opencl/amd_address.h"
#include "backends/opencl/opencl.h"
#include "support/basics.h"

struct text {
    char value[16384];
};

/* A query that the device does not know leaves `value` as it was. */
#define QUERY(id, name, value)                                                                     \
    (DYNAMIC(clGetDeviceInfo)(id, name, sizeof(value), &(value), NULL) == CL_SUCCESS)

static uint32_t query_uint(cl_device_id id, cl_device_info name)
{
    cl_uint value = 0;
    return QUERY(id, name, value) ? value : 0;
}

static uint64_t query_ulong(cl_device_id id, cl_device_info name)
{
    cl_ulong value = 0;
    return QUERY(id, name, value) ? value : 0;
}

static size_t query_size(cl_device_id id, cl_device_info name)
{
    size_t value = 0;
    return QUERY(id, name, value) ? value : 0;
}

static struct text query_text(cl_device_id id, cl_device_info name)
{
    struct text text = {""};
    if (QUERY(id, name, text.value))
        for (size_t end = strlen(text.value); end > 0 && text.value[end - 1] == ' '; end--)
            text.value[end - 1] = '\0';
    return text;
}

static bool has_extension(cl_device_id id, const char *name)
{
    struct text extensions = query_text(id, CL_DEVICE_EXTENSIONS);
    char *rest = extensions.value;
    for (const char *word; (word = strsep(&rest, " "));)
        if (strcmp(word, name) == 0)
            return true;
    return false;
}

static void describe_location(cl_device_id id, struct device_info *device)
{
    cl_uchar uuid[CL_UUID_SIZE_KHR];
    if (has_extension(id, "cl_khr_device_uuid") && QUERY(id, CL_DEVICE_UUID_KHR, uuid))
        identify_uuid(device, uuid);

    cl_device_pci_bus_info_khr pci;
    if (has_extension(id, "cl_khr_pci_bus_info") && QUERY(id, CL_DEVICE_PCI_BUS_INFO_KHR, pci))
        identify_pci(device, pci.pci_domain, pci.pci_bus, pci.pci_device, pci.pci_function);
    else if (has_extension(id, "cl_amd_device_attribute_query"))
        opencl_locate_amd(id, device);
}

static void describe_identity(cl_device_id id, struct device_info *device)
{
    const cl_device_type type = query_ulong(id, CL_DEVICE_TYPE);
    if (has_extension(id, "cl_amd_device_attribute_query")) /* whose plain name is like "gfx90a" */
        SET_TEXT(device->name, "%s", query_text(id, CL_DEVICE_BOARD_NAME_AMD).value);
    if (device->name[0] == '\0')
        SET_TEXT(device->name, "%s", query_text(id, CL_DEVICE_NAME).value);
    device->is_software = (type & CL_DEVICE_TYPE_CPU) != 0;
    /* A CPU driver may give another maker's number, such as that of the target it compiles for. */
    identify_vendor(device, device->is_software ? 0 : query_uint(id, CL_DEVICE_VENDOR_ID),
                    query_text(id, CL_DEVICE_VENDOR).value);
    SET_TEXT(device->type, "%s",
             device->is_software         ? "cpu"
             : type & CL_DEVICE_TYPE_GPU ? "gpu"
                                         : "accelerator");

    cl_platform_id platform = NULL;
    char platform_name[128] = "";
    if (DYNAMIC(clGetDeviceInfo)(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL) ==
        CL_SUCCESS)
        DYNAMIC(clGetPlatformInfo)
    (platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
    SET_TEXT(device->driver, "%s %s", platform_name, query_text(id, CL_DRIVER_VERSION).value);
    SET_TEXT(device->api, "%.10s", query_text(id, CL_DEVICE_VERSION).value); /* "OpenCL 3.0" */
    describe_location(id, device);
}

static void describe_limits(cl_device_id id, struct device_info *device)
{
    size_t extents[8] = {0};
    const size_t work_group = query_size(id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    device->max_work_group =
        (int)(QUERY(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, extents) ? MIN(work_group, extents[0])
                                                                : work_group);
    device->compute_units = (int)query_uint(id, CL_DEVICE_MAX_COMPUTE_UNITS);
    if (has_extension(id, "cl_amd_device_attribute_query"))
        correct_rocm_units(device, (int)query_uint(id, CL_DEVICE_GFXIP_MAJOR_AMD));
    device->memory_bytes = query_ulong(id, CL_DEVICE_GLOBAL_MEM_SIZE);
    device->max_buffer_bytes = query_ulong(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    device->local_memory_bytes = query_ulong(id, CL_DEVICE_LOCAL_MEM_SIZE);
    /* The global size must fit a 32-bit device's size_t. */
    device->max_work_groups = INT32_MAX / (uint32_t)MAX(device->max_work_group, 1);
    if (strstr(device->name, "llvmpipe"))
        device->max_loop_turns = LLVMPIPE_LOOP_TURNS;
    estimate_resident_lanes(device, query_uint(id, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0);
}

/* NVIDIA's driver offers neither sub-groups nor fp16, but takes inline PTX. */
static void describe_ptx(cl_device_id id, struct device_info *device, struct opencl_device *details)
{
    const uint32_t capability = query_uint(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV);
    details->shuffle = capability >= 5 ? SHUFFLE_PTX : SHUFFLE_NONE;
    device->features |= capability >= 8 ? FEATURE_PTX_FP16 : 0;
    device->features |= capability >= 9 ? FEATURE_PTX_DPX : 0;
    device->shuffle_width = details->shuffle == SHUFFLE_PTX ? 32 : 0;
}

static void describe_subgroups(cl_device_id id, uint32_t wanted, struct device_info *device,
                               struct opencl_device *details)
{
    /* ROCm has no extension for shuffles, but its compiler takes the instruction that does them. */
    const bool has_waves =
        !device->is_software && has_extension(id, "cl_amd_device_attribute_query");
    details->shuffle = has_extension(id, "cl_khr_subgroup_shuffle") ? SHUFFLE_KHR
                       : has_extension(id, "cl_intel_subgroups")    ? SHUFFLE_INTEL
                       : has_waves                                  ? SHUFFLE_AMD
                                                                    : SHUFFLE_NONE;
    if (details->shuffle == SHUFFLE_NONE)
        return;
    const char version = device->api[strlen("OpenCL ")];
    if (details->shuffle != SHUFFLE_AMD)
        details->subgroup_language = version >= '3' ? "CL3.0" : version == '2' ? "CL2.0" : "CL1.2";

    size_t sizes[16] = {0};
    uint32_t offered = 0; /* sizes are powers of two, so a word holds the set */
    details->can_require_subgroup_size = has_extension(id, "cl_intel_required_subgroup_size") &&
                                         QUERY(id, CL_DEVICE_SUB_GROUP_SIZES_INTEL, sizes);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        offered |= (uint32_t)sizes[i];
    if (offered == 0)
        offered = query_uint(id, CL_DEVICE_WAVEFRONT_WIDTH_AMD);
    if (offered == 0)
        offered = (uint32_t)query_size(id, CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
    device->shuffle_width = choose_subgroup_size(offered, wanted);
}

bool opencl_describe(cl_device_id id, uint32_t subgroup_size, struct device_info *device,
                     struct opencl_device *details, struct error *error)
{
    *device = (struct device_info){.features = FEATURE_INT16};
    *details = (struct opencl_device){.id = id, .subgroup_language = "CL1.2"};
    describe_identity(id, device);
    describe_limits(id, device);
    if (has_extension(id, "cl_khr_fp16"))
        device->features |= FEATURE_FP16;
    if (has_extension(id, "cl_khr_fp64"))
        device->features |= FEATURE_FP64;
    if (has_extension(id, "cl_nv_compiler_options"))
        describe_ptx(id, device, details);
    else
        describe_subgroups(id, subgroup_size, device, details);
    device->subgroup_size = (int)device->shuffle_width;
    return check_subgroup_size(device, subgroup_size, error);
}

/* What a Vulkan device is and can do. */
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/identity.h"
#include "backends/vulkan/vulkan.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    FAMILIES_MAX = 16
};

/* Everything that the device reports. What belongs to an extension that it lacks stays zero. */
struct report {
    VkPhysicalDeviceProperties2 core;
    VkPhysicalDeviceIDProperties ids;
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkPhysicalDeviceMaintenance3Properties allocations;
    VkPhysicalDeviceDriverPropertiesKHR driver;
    VkPhysicalDevicePCIBusInfoPropertiesEXT pci;
    VkPhysicalDeviceSubgroupSizeControlPropertiesEXT sizes;
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV nvidia;
    VkPhysicalDeviceShaderCorePropertiesAMD amd;

    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceShaderFloat16Int8FeaturesKHR fp16;
    VkPhysicalDeviceSubgroupSizeControlFeaturesEXT size_control;
    VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR rejoining;
};

static bool has_extension(const VkExtensionProperties *extensions, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(extensions[i].extensionName, name) == 0)
            return true;
    return false;
}

static void query(VkPhysicalDevice physical, const VkExtensionProperties *extensions,
                  uint32_t count, struct report *report)
{
#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name
    *report = (struct report){.core = {.sType = TYPE(PROPERTIES_2)},
                              .features = {.sType = TYPE(FEATURES_2)}};
    void **properties = &report->core.pNext, **features = &report->features.pNext;
    const struct {
        void **chain;
        void *part;
        VkStructureType type;
        const char *extension;
    } parts[] = {
        {properties, &report->ids, TYPE(ID_PROPERTIES), NULL},
        {properties, &report->subgroups, TYPE(SUBGROUP_PROPERTIES), NULL},
        {properties, &report->allocations, TYPE(MAINTENANCE_3_PROPERTIES), NULL},
        {properties, &report->driver, TYPE(DRIVER_PROPERTIES_KHR), "VK_KHR_driver_properties"},
        {properties, &report->pci, TYPE(PCI_BUS_INFO_PROPERTIES_EXT), "VK_EXT_pci_bus_info"},
        {properties, &report->sizes, TYPE(SUBGROUP_SIZE_CONTROL_PROPERTIES_EXT),
         "VK_EXT_subgroup_size_control"},
        {properties, &report->nvidia, TYPE(SHADER_SM_BUILTINS_PROPERTIES_NV),
         "VK_NV_shader_sm_builtins"},
        {properties, &report->amd, TYPE(SHADER_CORE_PROPERTIES_AMD),
         "VK_AMD_shader_core_properties"},
        {features, &report->fp16, TYPE(SHADER_FLOAT16_INT8_FEATURES_KHR),
         "VK_KHR_shader_float16_int8"},
        {features, &report->size_control, TYPE(SUBGROUP_SIZE_CONTROL_FEATURES_EXT),
         "VK_EXT_subgroup_size_control"},
        {features, &report->rejoining, TYPE(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR),
         "VK_KHR_shader_subgroup_uniform_control_flow"},
    };
#undef TYPE
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!parts[i].extension || has_extension(extensions, count, parts[i].extension)) {
            const VkBaseOutStructure link = {parts[i].type, *parts[i].chain};
            *parts[i].chain = memcpy(parts[i].part, &link, sizeof link);
        }
    DYNAMIC(vkGetPhysicalDeviceProperties2)(physical, &report->core);
    DYNAMIC(vkGetPhysicalDeviceFeatures2)(physical, &report->features);
}

static void describe_identity(const struct report *report, struct device_info *device)
{
    const VkPhysicalDeviceProperties *core = &report->core.properties;
    SET_TEXT(device->name, "%s", core->deviceName);
    char vendor[16];
    SET_TEXT(vendor, "0x%04x", core->vendorID);
    identify_vendor(device, core->vendorID, core->vendorID == VK_VENDOR_ID_MESA ? "Mesa" : vendor);
    device->is_software = core->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    SET_TEXT(device->type, "%s",
             device->is_software                                 ? "cpu"
             : core->deviceType == VK_PHYSICAL_DEVICE_TYPE_OTHER ? "accelerator"
                                                                 : "gpu");
    if (report->driver.sType)
        SET_TEXT(device->driver, "%s %s", report->driver.driverName, report->driver.driverInfo);
    else
        SET_TEXT(device->driver, "0x%08x", core->driverVersion);
    SET_TEXT(device->api, "Vulkan %u.%u.%u", VK_VERSION_MAJOR(core->apiVersion),
             VK_VERSION_MINOR(core->apiVersion), VK_VERSION_PATCH(core->apiVersion));
    identify_uuid(device, report->ids.deviceUUID);
    if (report->pci.sType)
        identify_pci(device, report->pci.pciDomain, report->pci.pciBus, report->pci.pciDevice,
                     report->pci.pciFunction);
}

static uint32_t compute_units(const struct report *report, bool is_software)
{
    cpu_set_t cpus;
    if (is_software && sched_getaffinity(0, sizeof cpus, &cpus) == 0)
        return (uint32_t)CPU_COUNT(&cpus);
    const VkPhysicalDeviceShaderCorePropertiesAMD *amd = &report->amd;
    return report->nvidia.shaderSMCount + amd->shaderEngineCount * amd->shaderArraysPerEngineCount *
                                              amd->computeUnitsPerShaderArray;
}

static void describe_limits(const struct report *report,
                            const VkPhysicalDeviceMemoryProperties *memory,
                            struct device_info *device)
{
    const VkPhysicalDeviceLimits *limits = &report->core.properties.limits;
    device->compute_units = (int)compute_units(report, device->is_software);
    device->max_work_group =
        (int)MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]);
    device->local_memory_bytes = limits->maxComputeSharedMemorySize;
    device->max_buffer_bytes =
        MIN(limits->maxStorageBufferRange, report->allocations.maxMemoryAllocationSize);
    for (uint32_t i = 0; i < memory->memoryHeapCount; i++)
        if (memory->memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            device->memory_bytes = MAX(device->memory_bytes, memory->memoryHeaps[i].size);
    device->max_work_groups = MIN(limits->maxComputeWorkGroupCount[0], INT32_MAX);
    /* Smaller work-groups that use much local memory leave NVIDIA's multiprocessors half empty. */
    if (device->vendor_id == VENDOR_NVIDIA)
        device->best_work_group = 512;
    if (report->driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE)
        device->max_loop_turns = LLVMPIPE_LOOP_TURNS;
    estimate_resident_lanes(device, report->core.properties.deviceType !=
                                        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
}

/* Programs shuffle only where their sub-groups are sure to be full and of one known size. */
static void describe_subgroups(const struct report *report, uint32_t wanted,
                               struct device_info *device, struct vulkan_device *details)
{
    const VkPhysicalDeviceSubgroupSizeControlPropertiesEXT *sizes = &report->sizes;
    details->has_size_control = report->size_control.computeFullSubgroups;
    details->can_require_size = details->has_size_control &&
                                report->size_control.subgroupSizeControl &&
                                (sizes->requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT);

    const uint32_t offered = details->can_require_size
                                 ? 2 * sizes->maxSubgroupSize - sizes->minSubgroupSize
                                 : report->subgroups.subgroupSize;
    device->subgroup_size = (int)choose_subgroup_size(offered, wanted);
    if (details->has_size_control &&
        (report->subgroups.supportedOperations & VK_SUBGROUP_FEATURE_SHUFFLE_BIT))
        device->shuffle_width = (uint32_t)device->subgroup_size;
    device->shuffles_need_even_loops = !report->rejoining.shaderSubgroupUniformControlFlow;
    if (details->can_require_size)
        device->max_shuffle_work_group =
            sizes->maxComputeWorkgroupSubgroups * device->shuffle_width;
}

/* Copies get a queue of their own if there is one, at best a transfer engine's. */
static void choose_queues(struct vulkan_device *details)
{
    VkQueueFamilyProperties families[FAMILIES_MAX];
    uint32_t count = FAMILIES_MAX, kernels = 0;
    DYNAMIC(vkGetPhysicalDeviceQueueFamilyProperties)(details->physical, &count, families);
    while (kernels + 1 < count && !(families[kernels].queueFlags & VK_QUEUE_COMPUTE_BIT))
        kernels++;
    details->kernel_family = details->copy_family = kernels;
    details->copy_queue_index = families[kernels].queueCount > 1;
    details->timestamp_bits = families[kernels].timestampValidBits;

    for (uint32_t i = 0; i < count; i++)
        if ((families[i].queueFlags & ~(VkQueueFlags)VK_QUEUE_SPARSE_BINDING_BIT) ==
            VK_QUEUE_TRANSFER_BIT) {
            details->copy_family = i;
            details->copy_queue_index = 0;
            return;
        }
}

bool vulkan_describe(VkPhysicalDevice physical, uint32_t subgroup_size, struct device_info *device,
                     struct vulkan_device *details, struct error *error)
{
    uint32_t count = 0;
    if (!VK_CALL(vkEnumerateDeviceExtensionProperties, physical, NULL, &count, NULL))
        return false;
    VkExtensionProperties *extensions = allocate(count, sizeof *extensions, error);
    if (!extensions)
        return false;
    DYNAMIC(vkEnumerateDeviceExtensionProperties)(physical, NULL, &count, extensions);
    struct report report;
    query(physical, extensions, count, &report);
    free(extensions);

    const VkPhysicalDeviceLimits *limits = &report.core.properties.limits;
    *details = (struct vulkan_device){physical,
                                      .max_bindings = limits->maxPerStageDescriptorStorageBuffers,
                                      .timestamp_period_ns = limits->timestampPeriod};
    DYNAMIC(vkGetPhysicalDeviceMemoryProperties)(physical, &details->memory);
    choose_queues(details);

    *device = (struct device_info){0};
    device->features |= report.features.features.shaderInt16 ? FEATURE_INT16 : 0;
    device->features |= report.fp16.shaderFloat16 ? FEATURE_FP16 : 0;
    device->features |= report.features.features.shaderFloat64 ? FEATURE_FP64 : 0;
    describe_identity(&report, device);
    describe_limits(&report, &details->memory, device);
    describe_subgroups(&report, subgroup_size, device, details);
    return check_subgroup_size(device, subgroup_size, error);
}

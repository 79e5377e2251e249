/* Opening and closing a device. */
#include <stdlib.h>
#include <string.h>

#include "backends/vulkan/vulkan.h"
#include "support/basics.h"
#include "support/memory.h"

static const double POLLING_S = 0.1;

bool vulkan_list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error)
{
    VkInstance instance;
    VkPhysicalDevice found[DEVICES_MAX];
    struct vulkan_device details;
    bool ok = vulkan_load_driver(driver, driver_count, &instance, found, &list->count, error);
    for (int i = 0; ok && i < list->count; i++)
        ok = vulkan_describe(found[i], 0, &list->devices[i], &details, error);
    if (instance)
        DYNAMIC(vkDestroyInstance)(instance, NULL);
    return ok;
}

static void enable(VkDeviceCreateInfo *info, const char **extensions, const char *extension,
                   void *features)
{
    extensions[info->enabledExtensionCount++] = extension;
    memcpy((char *)features + offsetof(VkBaseInStructure, pNext), &info->pNext, sizeof info->pNext);
    info->pNext = features;
}

static bool create_device(struct vulkan *vulkan, struct error *error)
{
    const struct vulkan_device *details = &vulkan->details;
    const unsigned features = vulkan->compute.device.features;
    const bool one_family = details->copy_family == details->kernel_family;
    const float priorities[] = {1, 1};
    const VkDeviceQueueCreateInfo queues[] = {
        {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = details->kernel_family,
         .queueCount = 1 + details->copy_queue_index, .pQueuePriorities = priorities},
        {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueFamilyIndex = details->copy_family,
         .queueCount = 1, .pQueuePriorities = priorities},
    };
    const char *extensions[3];
    const VkPhysicalDeviceFeatures core = {.shaderInt16 = (features & FEATURE_INT16) != 0,
                                           .shaderFloat64 = (features & FEATURE_FP64) != 0};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount = one_family ? 1 : 2,
                               .pQueueCreateInfos = queues, .ppEnabledExtensionNames = extensions,
                               .pEnabledFeatures = &core};

    VkPhysicalDeviceShaderFloat16Int8FeaturesKHR fp16 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES_KHR, .shaderFloat16 = true};
    VkPhysicalDeviceSubgroupSizeControlFeaturesEXT size_control = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT,
        .subgroupSizeControl = details->can_require_size, .computeFullSubgroups = true};
    VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR rejoining = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR,
        .shaderSubgroupUniformControlFlow = true};
    if (features & FEATURE_FP16)
        enable(&info, extensions, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME, &fp16);
    if (details->has_size_control)
        enable(&info, extensions, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME, &size_control);
    if (!vulkan->compute.device.shuffles_need_even_loops)
        enable(&info, extensions, VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME,
               &rejoining);

    VkDevice device;
    if (!VK_CALL(vkCreateDevice, details->physical, &info, NULL, &device))
        return false;
    vulkan->device = device;
    DYNAMIC(vkGetDeviceQueue)(device, details->kernel_family, 0, &vulkan->kernel_queue);
    DYNAMIC(vkGetDeviceQueue)
    (device, details->copy_family, details->copy_queue_index, &vulkan->copy_queue);
    return true;
}

static bool create_pool(const struct vulkan *vulkan, uint32_t family, VkCommandPool *pool,
                        VkFence *fence, struct error *error)
{
    const VkCommandPoolCreateInfo pool_info = {
        VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, .queueFamilyIndex = family};
    const VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return VK_CALL(vkCreateCommandPool, vulkan->device, &pool_info, NULL, pool) &&
           VK_CALL(vkCreateFence, vulkan->device, &fence_info, NULL, fence);
}

bool vulkan_allocate_commands(const struct vulkan *vulkan, VkCommandPool pool,
                              VkCommandBuffer *commands, struct error *error)
{
    const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = pool, .commandBufferCount = 1};
    return VK_CALL(vkAllocateCommandBuffers, vulkan->device, &info, commands);
}

/* A thread that sleeps wakes some hundred microseconds late, so for a while we poll, as CUDA and
 * NVIDIA's OpenCL do. A driver on the CPU needs that core for itself. */
bool vulkan_await(const struct vulkan *vulkan, VkFence fence, struct error *error)
{
    const double until_s = now_s() + (vulkan->compute.device.is_software ? 0 : POLLING_S);
    while (now_s() < until_s && DYNAMIC(vkGetFenceStatus)(vulkan->device, fence) == VK_NOT_READY)
        continue;
    return VK_CALL(vkWaitForFences, vulkan->device, 1, &fence, VK_TRUE, UINT64_MAX) &&
           VK_CALL(vkResetFences, vulkan->device, 1, &fence);
}

static void close_device(struct compute *compute)
{
    struct vulkan *vulkan = (struct vulkan *)compute;
    VkDevice device = vulkan->device;
    if (device) {
        if (vulkan->copy_pool)
            DYNAMIC(vkDeviceWaitIdle)(device);
        vulkan_destroy_buffer(vulkan, &vulkan->staging);
        DYNAMIC(vkDestroyFence)(device, vulkan->kernel_fence, NULL);
        DYNAMIC(vkDestroyFence)(device, vulkan->copy_fence, NULL);
        DYNAMIC(vkDestroyCommandPool)(device, vulkan->kernel_pool, NULL);
        DYNAMIC(vkDestroyCommandPool)(device, vulkan->copy_pool, NULL);
        DYNAMIC(vkDestroyDevice)(device, NULL);
    }
    if (vulkan->instance)
        DYNAMIC(vkDestroyInstance)(vulkan->instance, NULL);
    free(vulkan);
}

static const struct adapter adapter = {
    .create_buffer = vulkan_create_buffer,
    .free_buffer = vulkan_free_buffer,
    .write = vulkan_write,
    .read = vulkan_read,
    .compose = vulkan_compose,
    .build = vulkan_build,
    .builds_in_parallel = true,
    .free_program = vulkan_free_program,
    .prepare = vulkan_prepare,
    .free_recording = vulkan_free_recording,
    .submit = vulkan_submit,
    .wait = vulkan_wait,
    .close = close_device,
};

struct compute *vulkan_open_compiler(int driver, int device, uint32_t subgroup_size,
                                     struct error *error)
{
    struct vulkan *vulkan = allocate(1, sizeof *vulkan, error);
    if (!vulkan)
        return NULL;
    vulkan->compute.adapter = &adapter;
    VkPhysicalDevice found[DEVICES_MAX];
    int driver_count, count;
    if (vulkan_load_driver(driver, &driver_count, &vulkan->instance, found, &count, error) &&
        (device < count || fail(error, "the driver no longer lists this device")) &&
        vulkan_describe(found[device], subgroup_size, &vulkan->compute.device, &vulkan->details,
                        error) &&
        create_device(vulkan, error))
        return &vulkan->compute;
    close_device(&vulkan->compute);
    return NULL;
}

void *vulkan_open(int driver, int device, const struct device_caps *caps, struct error *error)
{
    struct compute *compute = vulkan_open_compiler(driver, device, caps->subgroup_size, error);
    if (!compute)
        return NULL;
    struct vulkan *vulkan = (struct vulkan *)compute;
    const struct vulkan_device *details = &vulkan->details;
    if (create_pool(vulkan, details->kernel_family, &vulkan->kernel_pool, &vulkan->kernel_fence,
                    error) &&
        create_pool(vulkan, details->copy_family, &vulkan->copy_pool, &vulkan->copy_fence, error) &&
        vulkan_allocate_commands(vulkan, vulkan->copy_pool, &vulkan->copy_commands, error))
        return compute_start(compute, caps);
    close_device(compute);
    return NULL;
}

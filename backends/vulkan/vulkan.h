/* compute.h on Vulkan 1.1 or later. */
#pragma once

#include <vulkan/vulkan.h>

#include "backends/gpu/adapter.h"
#include "support/dynamic.h"

/* What devices.c finds out beyond `struct device_info`. */
struct vulkan_device {
    VkPhysicalDevice physical;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t kernel_family, copy_family;
    uint32_t copy_queue_index;
    uint32_t max_bindings;
    uint32_t timestamp_bits;
    float timestamp_period_ns;
    bool has_size_control; /* full sub-groups can be required */
    bool can_require_size; /* and their size */
};

struct vulkan_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    size_t bytes;
    void *mapped; /* staging only */
};

struct vulkan_program {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
};

struct vulkan {
    struct compute compute;
    struct vulkan_device details;
    VkInstance instance;
    VkDevice device;
    VkQueue kernel_queue, copy_queue;
    VkCommandPool kernel_pool, copy_pool;

    VkFence kernel_fence, copy_fence;

    const struct vulkan_recording *submitted;
    VkCommandBuffer copy_commands;
    struct vulkan_buffer staging;
};

/* Turns a VkResult into an error that names the call. */
bool vulkan_check(VkResult result, const char *call, struct error *error);
#define VK_CALL(function, ...) vulkan_check(DYNAMIC(function)(__VA_ARGS__), #function, error)

/* drivers.c. Until the choice is undone, the loader starts that driver alone, whoever calls it. */
struct driver_choice {
    bool is_made;
    char *before[2];
};
struct driver_choice vulkan_choose_driver(int driver, int *driver_count);
void vulkan_undo_choice(struct driver_choice choice);

/* Makes an instance with one driver alone, and gives its devices. The caller destroys
 * the instance, which is null if the driver does not apply to this machine. */
bool vulkan_load_driver(int driver, int *driver_count, VkInstance *instance,
                        VkPhysicalDevice devices[DEVICES_MAX], int *count, struct error *error);

/* devices.c. A `subgroup_size` of 0 leaves the choice to us. */
bool vulkan_describe(VkPhysicalDevice physical, uint32_t subgroup_size, struct device_info *device,
                     struct vulkan_device *details, struct error *error);

/* context.c. `vulkan_open_compiler` opens a device far enough to build programs, which is as far as
 * a driver that has no GPU behind it goes. */
bool vulkan_list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error);
void *vulkan_open(int driver, int device, const struct device_caps *caps, struct error *error);
struct compute *vulkan_open_compiler(int driver, int device, uint32_t subgroup_size,
                                     struct error *error);
bool vulkan_allocate_commands(const struct vulkan *vulkan, VkCommandPool pool,
                              VkCommandBuffer *commands, struct error *error);
/* Waits for the fence, and resets it. */
bool vulkan_await(const struct vulkan *vulkan, VkFence fence, struct error *error);

/* commands.c */
bool vulkan_prepare(struct compute *compute, struct recording *recording, struct error *error);
void vulkan_free_recording(struct compute *compute, void *handle);
bool vulkan_submit(struct compute *compute, const struct recording *recording, struct error *error);
bool vulkan_wait(struct compute *compute, double *device_s, struct error *error);

/* memory.c */
void *vulkan_create_buffer(struct compute *compute, size_t bytes, struct error *error);
void vulkan_free_buffer(struct compute *compute, void *buffer);
bool vulkan_write(struct compute *compute, struct view to, const void *data, size_t bytes,
                  struct error *error);
const void *vulkan_read(struct compute *compute, struct view from, size_t bytes,
                        struct error *error);
void vulkan_destroy_buffer(const struct vulkan *vulkan, struct vulkan_buffer *buffer);

static inline VkBuffer vulkan_buffer_of(struct view view)
{
    return ((const struct vulkan_buffer *)view.buffer->handle)->buffer;
}

/* pipelines.c */
bool vulkan_compose(const struct compute *compute, struct compute_program *program,
                    struct error *error);
bool vulkan_build(struct compute *compute, struct compute_program *program, struct error *error);
void vulkan_free_program(struct compute *compute, void *handle);

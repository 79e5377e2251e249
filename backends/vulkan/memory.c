/* Buffers live in device memory, and every copy goes through one mapped staging buffer. */
#include <stdlib.h>
#include <string.h>

#include "backends/vulkan/vulkan.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    UPLOAD_PIECE_BYTES = 8 << 20,
    HOST_MEMORY = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
};

/* Drivers list memory types best first. Returns their count if none has the flags. */
static uint32_t find_memory_type(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed,
                                 VkMemoryPropertyFlags flags)
{
    uint32_t type = 0;
    while (type < memory->memoryTypeCount &&
           (!(allowed >> type & 1) || (memory->memoryTypes[type].propertyFlags & flags) != flags))
        type++;
    return type;
}

static bool create_buffer(const struct vulkan *vulkan, struct vulkan_buffer *buffer, size_t bytes,
                          VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                          struct error *error)
{
    const struct vulkan_device *details = &vulkan->details;
    const uint32_t families[] = {details->kernel_family, details->copy_family};
    const VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        .sharingMode =
            families[0] == families[1] ? VK_SHARING_MODE_EXCLUSIVE : VK_SHARING_MODE_CONCURRENT,
        .queueFamilyIndexCount = 2,
        .pQueueFamilyIndices = families};
    if (!VK_CALL(vkCreateBuffer, vulkan->device, &info, NULL, &buffer->buffer))
        return false;

    VkMemoryRequirements needs;
    DYNAMIC(vkGetBufferMemoryRequirements)(vulkan->device, buffer->buffer, &needs);
    uint32_t type = find_memory_type(&details->memory, needs.memoryTypeBits, required | preferred);
    if (type == details->memory.memoryTypeCount)
        type = find_memory_type(&details->memory, needs.memoryTypeBits, required);
    const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                             .allocationSize = needs.size, .memoryTypeIndex = type};
    buffer->bytes = bytes;
    return VK_CALL(vkAllocateMemory, vulkan->device, &allocation, NULL, &buffer->memory) &&
           VK_CALL(vkBindBufferMemory, vulkan->device, buffer->buffer, buffer->memory, 0);
}

void vulkan_destroy_buffer(const struct vulkan *vulkan, struct vulkan_buffer *buffer)
{
    DYNAMIC(vkDestroyBuffer)(vulkan->device, buffer->buffer, NULL);
    DYNAMIC(vkFreeMemory)(vulkan->device, buffer->memory, NULL);
    *buffer = (struct vulkan_buffer){0};
}

void *vulkan_create_buffer(struct compute *compute, size_t bytes, struct error *error)
{
    struct vulkan_buffer *buffer = allocate(1, sizeof *buffer, error);
    if (!buffer || create_buffer((struct vulkan *)compute, buffer, bytes,
                                 VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, error))
        return buffer;
    vulkan_free_buffer(compute, buffer);
    return NULL;
}

void vulkan_free_buffer(struct compute *compute, void *buffer)
{
    vulkan_destroy_buffer((struct vulkan *)compute, buffer);
    free(buffer);
}

/* Cached if it can be: the host reads uncached memory many times slower. */
static bool reserve_staging(struct vulkan *vulkan, size_t bytes, struct error *error)
{
    struct vulkan_buffer *staging = &vulkan->staging;
    if (bytes <= staging->bytes)
        return true;
    vulkan_destroy_buffer(vulkan, staging);
    return create_buffer(vulkan, staging, bytes, HOST_MEMORY, VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                         error) &&
           VK_CALL(vkMapMemory, vulkan->device, staging->memory, 0, VK_WHOLE_SIZE, 0,
                   &staging->mapped);
}

/* Runs to its end, with the result visible to the host. */
static bool copy(const struct vulkan *vulkan, VkBuffer from, VkBuffer to, VkBufferCopy region,
                 struct error *error)
{
    VkCommandBuffer commands = vulkan->copy_commands;
    const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!VK_CALL(vkBeginCommandBuffer, commands, &begin))
        return false;
    DYNAMIC(vkCmdCopyBuffer)(commands, from, to, 1, &region);
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    DYNAMIC(vkCmdPipelineBarrier)
    (commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL,
     0, NULL);
    const VkSubmitInfo submission = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                     .pCommandBuffers = &commands};
    return VK_CALL(vkEndCommandBuffer, commands) &&
           VK_CALL(vkQueueSubmit, vulkan->copy_queue, 1, &submission, vulkan->copy_fence) &&
           vulkan_await(vulkan, vulkan->copy_fence, error);
}

bool vulkan_write(struct compute *compute, struct view to, const void *data, size_t bytes,
                  struct error *error)
{
    struct vulkan *vulkan = (struct vulkan *)compute;
    if (!reserve_staging(vulkan, MIN(bytes, UPLOAD_PIECE_BYTES), error))
        return false;
    for (size_t done = 0; done < bytes; done += UPLOAD_PIECE_BYTES) {
        const VkBufferCopy piece = {.dstOffset = to.offset + done,
                                    .size = MIN(bytes - done, UPLOAD_PIECE_BYTES)};
        memcpy(vulkan->staging.mapped, (const char *)data + done, piece.size);
        if (!copy(vulkan, vulkan->staging.buffer, vulkan_buffer_of(to), piece, error))
            return false;
    }
    return true;
}

const void *vulkan_read(struct compute *compute, struct view from, size_t bytes,
                        struct error *error)
{
    struct vulkan *vulkan = (struct vulkan *)compute;
    const VkBufferCopy region = {.srcOffset = from.offset, .size = bytes};
    const bool ok = reserve_staging(vulkan, bytes, error) &&
                    copy(vulkan, vulkan_buffer_of(from), vulkan->staging.buffer, region, error);
    return ok ? vulkan->staging.mapped : NULL;
}

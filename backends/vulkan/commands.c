/* A recording is a command buffer for each of its parts between splits. Parts are timed singly,
 * because a narrow counter can wrap more than once in a whole submission. */
#include <stdlib.h>

#include "backends/vulkan/timestamps.h"
#include "backends/vulkan/vulkan.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    SHARING_DISTANCE = 16, /* how many commands back a dispatch looks for its descriptor set */
    STAMPS_AT_ONCE = 64,
};

struct vulkan_recording {
    VkCommandBuffer *parts;
    size_t part_count, allocated_parts, part_capacity;
    VkQueryPool timestamps; /* two for each allocated part; null if the queue has none */
    VkDescriptorPool set_pool;
    VkDescriptorSet *sets; /* one for each command; the pool has room for as many */
    size_t set_capacity;
};

static bool reserve_parts(const struct vulkan *vulkan, struct vulkan_recording *recorded,
                          struct error *error)
{
    if (recorded->part_count <= recorded->allocated_parts)
        return true;
    if (!reserve(&recorded->parts, &recorded->part_capacity, recorded->part_count,
                 sizeof(VkCommandBuffer), error))
        return false;
    for (; recorded->allocated_parts < recorded->part_capacity; recorded->allocated_parts++)
        if (!vulkan_allocate_commands(vulkan, vulkan->kernel_pool,
                                      &recorded->parts[recorded->allocated_parts], error))
            return false;

    const VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = 2 * (uint32_t)recorded->allocated_parts};
    DYNAMIC(vkDestroyQueryPool)(vulkan->device, recorded->timestamps, NULL);
    recorded->timestamps = VK_NULL_HANDLE;
    return vulkan->details.timestamp_bits == 0 ||
           VK_CALL(vkCreateQueryPool, vulkan->device, &info, NULL, &recorded->timestamps);
}

static bool reserve_sets(const struct vulkan *vulkan, struct vulkan_recording *recorded,
                         size_t count, struct error *error)
{
    if (recorded->set_pool && count <= recorded->set_capacity)
        return VK_CALL(vkResetDescriptorPool, vulkan->device, recorded->set_pool, 0);
    if (!reserve(&recorded->sets, &recorded->set_capacity, count, sizeof(VkDescriptorSet), error))
        return false;
    const uint32_t most = (uint32_t)recorded->set_capacity;
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                       most * COMPUTE_BINDINGS_MAX};
    const VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = most, .poolSizeCount = 1,
                                             .pPoolSizes = &size};
    DYNAMIC(vkDestroyDescriptorPool)(vulkan->device, recorded->set_pool, NULL);
    recorded->set_pool = VK_NULL_HANDLE;
    return VK_CALL(vkCreateDescriptorPool, vulkan->device, &info, NULL, &recorded->set_pool);
}

static bool find_set(const struct vulkan *vulkan, const struct recording *recording, size_t index,
                     struct error *error)
{
    struct vulkan_recording *recorded = recording->handle;
    const struct compute_command *command = &recording->commands[index];
    VkDescriptorSet *set = &recorded->sets[index];
    for (size_t back = 1; back <= MIN(index, SHARING_DISTANCE); back++)
        if (commands_bind_alike(command, command - back)) {
            *set = *(set - back);
            return true;
        }

    const struct vulkan_program *program = command->program->handle;
    const VkDescriptorSetAllocateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = recorded->set_pool,
        .descriptorSetCount = 1, .pSetLayouts = &program->set_layout};
    if (!VK_CALL(vkAllocateDescriptorSets, vulkan->device, &info, set))
        return false;
    VkDescriptorBufferInfo buffers[COMPUTE_BINDINGS_MAX];
    for (uint32_t i = 0; i < command->view_count; i++)
        buffers[i] = (VkDescriptorBufferInfo){vulkan_buffer_of(command->views[i]),
                                              command->views[i].offset, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = *set,
                                        .descriptorCount = command->view_count,
                                        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                        .pBufferInfo = buffers};
    DYNAMIC(vkUpdateDescriptorSets)(vulkan->device, 1, &write, 0, NULL);
    return true;
}

/* `set` is null if the dispatch before has bound all that this one needs. */
static void record_dispatch(VkCommandBuffer part, const struct compute_command *command,
                            VkDescriptorSet set)
{
    const struct vulkan_program *program = command->program->handle;
    if (set) {
        DYNAMIC(vkCmdBindPipeline)(part, VK_PIPELINE_BIND_POINT_COMPUTE, program->pipeline);
        DYNAMIC(vkCmdBindDescriptorSets)
        (part, VK_PIPELINE_BIND_POINT_COMPUTE, program->layout, 0, 1, &set, 0, NULL);
    }
    DYNAMIC(vkCmdPushConstants)
    (part, program->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, command->program->spec.parameter_bytes,
     command->parameters);
    DYNAMIC(vkCmdDispatch)(part, command->work_groups, 1, 1);
}

static void record_transfer(VkCommandBuffer part, const struct compute_command *command)
{
    const struct view to = command->views[0], from = command->views[1];
    const VkBufferCopy region = {from.offset, to.offset, command->bytes};
    if (command->kind == COMMAND_FILL)
        DYNAMIC(vkCmdFillBuffer)
    (part, vulkan_buffer_of(to), to.offset, command->bytes, command->word);
    else DYNAMIC(vkCmdCopyBuffer)(part, vulkan_buffer_of(from), vulkan_buffer_of(to), 1, &region);
}

/* Orders all that came before, in this part or an earlier one, before what follows. Transfers are
 * left out between two dispatches, where waiting for them would only cost time. */
static void record_barrier(VkCommandBuffer part, bool with_transfers)
{
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    VkMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    if (with_transfers) {
        stages |= VK_PIPELINE_STAGE_TRANSFER_BIT;
        barrier.srcAccessMask |= VK_ACCESS_TRANSFER_WRITE_BIT;
        barrier.dstAccessMask |= VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    }
    DYNAMIC(vkCmdPipelineBarrier)(part, stages, stages, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void record_timestamp(VkCommandBuffer part, VkQueryPool timestamps, uint32_t index)
{
    if (!timestamps)
        return;
    if (index % 2 == 0)
        DYNAMIC(vkCmdResetQueryPool)(part, timestamps, index, 2);
    DYNAMIC(vkCmdWriteTimestamp)(part, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps, index);
}

static bool ends_part(const struct recording *recording, size_t index)
{
    return recording->commands[index].splits || index + 1 == recording->count;
}

/* Records the commands from `*next` to the end of their part. */
static bool record_part(const struct vulkan *vulkan, const struct recording *recording,
                        uint32_t number, size_t *next, struct error *error)
{
    const struct vulkan_recording *recorded = recording->handle;
    VkCommandBuffer part = recorded->parts[number];
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    if (!VK_CALL(vkBeginCommandBuffer, part, &begin))
        return false;
    record_timestamp(part, recorded->timestamps, 2 * number);
    for (size_t first = *next, i = first; i == first || !ends_part(recording, i - 1); *next = ++i) {
        const struct compute_command *command = &recording->commands[i];
        const bool is_dispatch = command->kind == COMMAND_DISPATCH;
        if (!is_dispatch)
            record_transfer(part, command);
        else if (!find_set(vulkan, recording, i, error))
            return false;
        else
            record_dispatch(part, command,
                            i > first && commands_bind_alike(command, command - 1)
                                ? VK_NULL_HANDLE
                                : recorded->sets[i]);
        record_barrier(part, !is_dispatch || i + 1 == recording->count ||
                                 command[1].kind != COMMAND_DISPATCH);
    }
    record_timestamp(part, recorded->timestamps, 2 * number + 1);
    return VK_CALL(vkEndCommandBuffer, part);
}

bool vulkan_prepare(struct compute *compute, struct recording *recording, struct error *error)
{
    const struct vulkan *vulkan = (const struct vulkan *)compute;
    if (!recording->handle &&
        !(recording->handle = allocate(1, sizeof(struct vulkan_recording), error)))
        return false;
    struct vulkan_recording *recorded = recording->handle;
    recorded->part_count = 0;
    for (size_t i = 0; i < recording->count; i++)
        recorded->part_count += ends_part(recording, i);

    bool ok = reserve_parts(vulkan, recorded, error) &&
              reserve_sets(vulkan, recorded, recording->count, error);
    size_t next = 0;
    for (uint32_t part = 0; ok && part < recorded->part_count; part++)
        ok = record_part(vulkan, recording, part, &next, error);
    return ok;
}

void vulkan_free_recording(struct compute *compute, void *handle)
{
    const struct vulkan *vulkan = (const struct vulkan *)compute;
    struct vulkan_recording *recorded = handle;
    if (recorded->allocated_parts > 0)
        DYNAMIC(vkFreeCommandBuffers)
    (vulkan->device, vulkan->kernel_pool, (uint32_t)recorded->allocated_parts, recorded->parts);
    DYNAMIC(vkDestroyQueryPool)(vulkan->device, recorded->timestamps, NULL);
    DYNAMIC(vkDestroyDescriptorPool)(vulkan->device, recorded->set_pool, NULL);
    free(recorded->parts);
    free(recorded->sets);
    free(recorded);
}

/* The last part's fence stands for the parts before it too. */
bool vulkan_submit(struct compute *compute, const struct recording *recording, struct error *error)
{
    struct vulkan *vulkan = (struct vulkan *)compute;
    const struct vulkan_recording *recorded = vulkan->submitted = recording->handle;
    for (size_t i = 0; i < recorded->part_count; i++) {
        const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                   .pCommandBuffers = &recorded->parts[i]};
        VkFence fence = i + 1 == recorded->part_count ? vulkan->kernel_fence : VK_NULL_HANDLE;
        if (!VK_CALL(vkQueueSubmit, vulkan->kernel_queue, 1, &info, fence))
            return false;
    }
    return true;
}

bool vulkan_wait(struct compute *compute, double *device_s, struct error *error)
{
    const struct vulkan *vulkan = (const struct vulkan *)compute;
    const struct vulkan_recording *recorded = vulkan->submitted;
    if (!vulkan_await(vulkan, vulkan->kernel_fence, error))
        return false;
    *device_s = recorded->timestamps ? 0 : NAN;
    const uint32_t total = recorded->timestamps ? 2 * (uint32_t)recorded->part_count : 0;
    for (uint32_t first = 0; first < total; first += STAMPS_AT_ONCE) {
        uint64_t stamps[STAMPS_AT_ONCE];
        const uint32_t count = MIN(total - first, STAMPS_AT_ONCE);
        if (!VK_CALL(vkGetQueryPoolResults, vulkan->device, recorded->timestamps, first, count,
                     sizeof stamps, stamps, sizeof *stamps,
                     VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT))
            return false;
        for (uint32_t i = 0; i < count; i += 2)
            *device_s += timestamp_span_s(stamps[i], stamps[i + 1], vulkan->details.timestamp_bits,
                                          vulkan->details.timestamp_period_ns);
    }
    return true;
}

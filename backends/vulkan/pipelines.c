/* Pipelines from the embedded SPIR-V. */
#include <stdlib.h>

#include "backends/vulkan/vulkan.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    /* The work-group size is constants 0 and 1: once for the layout, once for array sizes. */
    FIRST_NAMED_CONSTANT = 2,
    CONSTANTS_MAX = FIRST_NAMED_CONSTANT + COMPUTE_CONSTANTS_MAX,
};

static bool create_layout(const struct vulkan *vulkan, const struct program_spec *spec,
                          struct vulkan_program *program, struct error *error)
{
    if (spec->buffer_count > vulkan->details.max_bindings)
        return fail_unsupported(error, "needs %u storage buffers; the device's limit is %u",
                                spec->buffer_count, vulkan->details.max_bindings);
    VkDescriptorSetLayoutBinding bindings[COMPUTE_BINDINGS_MAX];
    for (uint32_t i = 0; i < spec->buffer_count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                     VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo set_layout = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = spec->buffer_count,
        .pBindings = bindings};
    const VkPushConstantRange parameters = {VK_SHADER_STAGE_COMPUTE_BIT, 0, spec->parameter_bytes};
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
        .pSetLayouts = &program->set_layout, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &parameters};
    return VK_CALL(vkCreateDescriptorSetLayout, vulkan->device, &set_layout, NULL,
                   &program->set_layout) &&
           VK_CALL(vkCreatePipelineLayout, vulkan->device, &layout, NULL, &program->layout);
}

static bool create_pipeline(const struct vulkan *vulkan, const struct program_spec *spec,
                            VkShaderModule module, struct vulkan_program *program,
                            struct error *error)
{
    int32_t values[CONSTANTS_MAX] = {(int32_t)spec->work_group, (int32_t)spec->work_group};
    uint32_t count = FIRST_NAMED_CONSTANT;
    for (const struct compute_constant *constant = spec->constants; constant->name; constant++)
        values[count++] = constant->value;
    VkSpecializationMapEntry entries[CONSTANTS_MAX];
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (VkSpecializationMapEntry){i, i * (uint32_t)sizeof *values, sizeof *values};
    const VkSpecializationInfo constants = {count, entries, sizeof values, values};

    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .layout = program->layout,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = module, .pName = "main",
                  .pSpecializationInfo = &constants}};
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfoEXT size = {
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT,
        .requiredSubgroupSize = vulkan->compute.device.shuffle_width};
    if (spec->shuffles) {
        info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT_EXT;
        info.stage.pNext = vulkan->details.can_require_size ? &size : NULL;
    }
    return VK_CALL(vkCreateComputePipelines, vulkan->device, VK_NULL_HANDLE, 1, &info, NULL,
                   &program->pipeline);
}

bool vulkan_compose(const struct compute *compute, struct compute_program *program,
                    struct error *error)
{
    const char *suffix = !program->spec.shuffles                    ? ".spv"
                         : compute->device.shuffles_need_even_loops ? "-shuffle.spv"
                                                                    : "-shuffle-rejoin.spv";
    SET_TEXT(program->options,
             "specialization constants 0 and 1 are the work-group, and the "
             "others follow in order%s",
             program->spec.shuffles ? "; full sub-groups" : "");
    program->suffix = ".spv";
    return program_load(program, "", suffix, error);
}

bool vulkan_build(struct compute *compute, struct compute_program *program, struct error *error)
{
    const struct vulkan *vulkan = (const struct vulkan *)compute;
    if (!(program->handle = allocate(1, sizeof(struct vulkan_program), error)))
        return false;
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = program->code_bytes,
                                           .pCode = (const void *)program->code};
    VkShaderModule module = VK_NULL_HANDLE;
    const bool ok = create_layout(vulkan, &program->spec, program->handle, error) &&
                    VK_CALL(vkCreateShaderModule, vulkan->device, &info, NULL, &module) &&
                    create_pipeline(vulkan, &program->spec, module, program->handle, error);
    DYNAMIC(vkDestroyShaderModule)(vulkan->device, module, NULL);
    return ok;
}

void vulkan_free_program(struct compute *compute, void *handle)
{
    VkDevice device = ((struct vulkan *)compute)->device;
    struct vulkan_program *program = handle;
    DYNAMIC(vkDestroyPipeline)(device, program->pipeline, NULL);
    DYNAMIC(vkDestroyPipelineLayout)(device, program->layout, NULL);
    DYNAMIC(vkDestroyDescriptorSetLayout)(device, program->set_layout, NULL);
    free(program);
}

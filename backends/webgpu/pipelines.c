/* Pipelines from SPIR-V, which wgpu validates and rewrites as it would WGSL. */
#include <stdlib.h>

#include "backends/webgpu/shader.h"
#include "backends/webgpu/webgpu.h"
#include "support/memory.h"

static void create_layout(const struct webgpu *webgpu, const struct compute_program *program,
                          struct webgpu_program *built)
{
    const uint32_t count = program->spec.buffer_count;
    WGPUBindGroupLayoutEntry entries[COMPUTE_BINDINGS_MAX + 1];
    for (uint32_t i = 0; i < count; i++) {
        built->bindings[i] = shader_binding(program, i);
        entries[i] = (WGPUBindGroupLayoutEntry){
            .binding = built->bindings[i],
            .visibility = WGPUShaderStage_Compute,
            .buffer.type = built->bindings[i] == i ? WGPUBufferBindingType_Storage
                                                   : WGPUBufferBindingType_ReadOnlyStorage};
    }
    entries[count] = (WGPUBindGroupLayoutEntry){
        .binding = PARAMETER_BINDING,
        .visibility = WGPUShaderStage_Compute,
        .buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true}};
    const WGPUBindGroupLayoutDescriptor layout = {.entryCount = count + 1, .entries = entries};
    built->layout = DYNAMIC(wgpuDeviceCreateBindGroupLayout)(webgpu->device, &layout);
}

static void create_pipeline(const struct webgpu *webgpu, const struct compute_program *program,
                            struct webgpu_program *built)
{
    const WGPUShaderSourceSPIRV source = {{.sType = WGPUSType_ShaderSourceSPIRV},
                                          (uint32_t)(program->code_bytes / sizeof(uint32_t)),
                                          (const void *)program->code};
    const WGPUShaderModuleDescriptor module = {.nextInChain = &source.chain};
    const WGPUPipelineLayoutDescriptor layout = {.bindGroupLayoutCount = 1,
                                                 .bindGroupLayouts = &built->layout};
    const WGPUComputePipelineDescriptor pipeline = {
        .layout = DYNAMIC(wgpuDeviceCreatePipelineLayout)(webgpu->device, &layout),
        .compute = {.module = DYNAMIC(wgpuDeviceCreateShaderModule)(webgpu->device, &module),
                    .entryPoint = {"main", WGPU_STRLEN}}};
    if (!webgpu->trouble[0])
        built->pipeline = DYNAMIC(wgpuDeviceCreateComputePipeline)(webgpu->device, &pipeline);
    RELEASE(ShaderModule, pipeline.compute.module);
    RELEASE(PipelineLayout, pipeline.layout);
}

bool webgpu_build(struct compute *compute, struct compute_program *program, struct error *error)
{
    struct webgpu *webgpu = (struct webgpu *)compute;
    if (!shader_dump_wgsl(compute, program, error) ||
        !(program->handle = allocate(1, sizeof(struct webgpu_program), error)))
        return false;
    create_layout(webgpu, program, program->handle);
    create_pipeline(webgpu, program, program->handle);
    return webgpu_check(webgpu, error);
}

void webgpu_free_program(struct compute *compute, void *handle)
{
    (void)compute;
    struct webgpu_program *built = handle;
    RELEASE(ComputePipeline, built->pipeline);
    RELEASE(BindGroupLayout, built->layout);
    free(built);
}

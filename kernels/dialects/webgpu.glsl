/* What the kernels need of WebGPU: GLSL, in the part of it that naga can translate. */
#include "kernels/dialects/vulkan.glsl"

/* A binding's number tells the host what it is, as backends/webgpu/shader.h says. There are no push
 * constants. */
#undef INPUT
#undef DECLARE_INTERFACE
// clang-format off
#define INPUT(index, type, name) \
    layout(std430, binding = 8 + index) restrict readonly buffer name##_block { type name[]; };
#define DECLARE_INTERFACE \
    BUFFERS LOCALS layout(binding = 16) uniform parameter_block { PARAMETERS parameters; };
// clang-format on

/* wgpu-native 27 aborts on a program that uses the result of one. No workload needs it. */
#undef atomic_compare_swap
#define LACKS_COMPARE_SWAP

/* WGSL's workgroupUniformLoad() is a load between two barriers, and the translator writes it for
 * this one. */
shared uint uniform_word;
#define uniform_value share_value
uint share_value(uint value)
{
    if (invocation_id() == 0u)
        uniform_word = value;
    barrier();
    const uint agreed = uniform_word;
    barrier();
    return agreed;
}

#version 450
/* What the kernels need of a language, in GLSL. opencl.cl gives the same names in OpenCL C, and
 * says what they mean. Constants are specialization constants. */

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#if SHUFFLE
#extension GL_KHR_shader_subgroup_shuffle : require
#endif

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int WORK_GROUP = 1;
#define CONSTANT(number, name, stand_in) layout(constant_id = number + 2) const int name = stand_in;

#define uint2 uvec2
#define uint4 uvec4
#define float4 vec4
#define double4 dvec4
#define short2 i16vec2
#define half2 f16vec2
#define make_uint2 uvec2
#define make_uint4 uvec4
#define make_float4 vec4
#define make_double4 dvec4
#define make_short2 i16vec2
#define make_half2 f16vec2
#define as_short2(bits) unpackInt2x16(int(bits))
#define as_half2 unpackFloat2x16
#define short2_bits(pair) uint(packInt2x16(pair))
#define half2_bits packFloat2x16
#define as_float uintBitsToFloat
#define float_bits floatBitsToUint

#define fabs abs
#define rint roundEven
#define quick_reciprocal(value) (1.0f / (value))
#define count_bits(word) uint(bitCount(word))

#define FUNCTION
#define UNROLL [[unroll]]
#define CAST(type, value) type(value)
#define TYPE_NAME(name)

/* Buffers and local arrays are global in GLSL, so their parameters only hold a place. */
#define INOUT_ARRAY(type, name, count) inout type name[count]
#define INPUT_ARRAY(type, name) int name##_is_global
#define GLOBAL_ARRAY(type, name) int name##_is_global
#define LOCAL_ARRAY(type, name) int name##_is_global
#define PASS(name) 0

// clang-format off
#define INPUT(index, type, name) \
    layout(std430, binding = index) restrict readonly buffer name##_block { type name[]; };
#define OUTPUT(index, type, name) \
    layout(std430, binding = index) restrict buffer name##_block { type name[]; };
#define LOCAL(type, name, count) shared type name[count];
#define DECLARE_INTERFACE \
    BUFFERS LOCALS layout(push_constant) uniform parameter_block { PARAMETERS parameters; };
// clang-format on
#define DECLARE_LOCALS
/* Core Vulkan promises that lanes meet again after a branch only where the whole work-group reached
 * it together. With this extension, the whole sub-group is enough. */
#if REJOIN
#extension GL_EXT_subgroup_uniform_control_flow : require
#define KERNEL void main() [[subgroup_uniform_control_flow]]
#else
#define KERNEL void main()
#endif

#define work_group_id() gl_WorkGroupID.x
#define local_barrier() barrier()

#define hidden_constant(member, value) parameters.member

#define atomic_addition atomicAdd
#define atomic_minimum atomicMin
#define atomic_maximum atomicMax
#define atomic_bitwise_or atomicOr
#define atomic_compare_swap atomicCompSwap

#if SHUFFLE
#define invocation_id() (gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID)
uint rotate_lanes(uint value, uint ring)
{
    const uint self = gl_SubgroupInvocationID;
    return subgroupShuffle(value, self - self % ring + (self - 1) % ring);
}
#else
#define invocation_id() gl_LocalInvocationID.x
#endif

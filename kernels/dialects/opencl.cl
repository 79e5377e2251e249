/* What the kernels need of a language, in OpenCL C. vulkan.glsl and cuda.cu give the same names
 * in their languages, and common.h follows each.
 *
 * A program is built with WORK_GROUP, with SHUFFLE as 0 or 1, and with the kernel's own constants.
 * The kernel declares those, numbered from 0, with a value that is only there to compile with. */

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define make_half2(x, y) ((half2)((half)(x), (half)(y)))
#endif
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

#define CONSTANT(number, name, stand_in) /* they are defined above this file */
#define FUNCTION static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define CAST(type, value) ((type)(value))
#define TYPE_NAME(name) typedef struct name name;
#define make_uint2(x, y) ((uint2)(x, y))
#define make_uint4(x, y, z, w) ((uint4)(x, y, z, w))
#define make_float4(x, y, z, w) ((float4)(x, y, z, w))
#define make_double4(x, y, z, w) ((double4)(x, y, z, w)) /* with FEATURE_FP64 */
#define make_short2(x, y) ((short2)((short)(x), (short)(y)))
#define short2_bits as_uint
#define half2_bits as_uint
#define float_bits as_uint
#define count_bits popcount /* of a uint */

/* Of a normal float, nearly to the last bit. A CPU's own instruction gives only 12 or 14 bits. */
#ifdef ON_CPU
#define quick_reciprocal(value) (1.0f / (value))
#else
#define quick_reciprocal native_recip
#endif

/* Arrays as parameters. A buffer or a local array is handed over as PASS(name). */
#define INOUT_ARRAY(type, name, count) type *name
#define INPUT_ARRAY(type, name) global const type *name
#define GLOBAL_ARRAY(type, name) global type *name
#define LOCAL_ARRAY(type, name) local type *name
#define PASS(name) name

/* A kernel defines BUFFERS, LOCALS and PARAMETERS, and then says DECLARE_INTERFACE. */
#define INPUT(binding, type, name) global const type *restrict name,
#define OUTPUT(binding, type, name) global type *restrict name,
#define LOCAL(type, name, count) local type name[count];
#define DECLARE_INTERFACE
#define DECLARE_LOCALS LOCALS
#ifdef REQUIRED_SUBGROUP_SIZE
#define SUBGROUP_ATTRIBUTE __attribute__((intel_reqd_sub_group_size(REQUIRED_SUBGROUP_SIZE)))
#else
#define SUBGROUP_ATTRIBUTE
#endif
/* NVIDIA's compiler ignores a cap on registers once it knows the size, which it must above 256. */
#if defined(NVIDIA_PTX) && WORK_GROUP <= 256
#define WORK_GROUP_ATTRIBUTE
#else
#define WORK_GROUP_ATTRIBUTE __attribute__((reqd_work_group_size(WORK_GROUP, 1, 1)))
#endif
#define KERNEL                                                                                     \
    kernel SUBGROUP_ATTRIBUTE WORK_GROUP_ATTRIBUTE void run(BUFFERS PARAMETERS parameters)

#define work_group_id() ((uint)get_group_id(0))
#define local_barrier() barrier(CLK_LOCAL_MEM_FENCE)

/* A constant that the parameters hold too, for a compiler that does worse when it knows the value.
 */
#define hidden_constant(member, value) (value)

/* On an int or a uint in a buffer or a local array. Each gives the value that was there before. */
#define atomic_addition(target, value) atomic_add(&(target), value)
#define atomic_minimum(target, value) atomic_min(&(target), value)
#define atomic_maximum(target, value) atomic_max(&(target), value)
#define atomic_bitwise_or(target, value) atomic_or(&(target), value)
#define atomic_compare_swap(target, expected, value) atomic_cmpxchg(&(target), expected, value)

/* invocation_id() numbers a work-group's invocations so that a sub-group's are consecutive.
 * rotate_lanes() gives each the value of the one before it, in rings of a constant size that
 * divides the sub-group. */
#if !SHUFFLE
#define invocation_id() ((uint)get_local_id(0))
#elif defined(NVIDIA_PTX)
#define invocation_id() ((uint)get_local_id(0))
FUNCTION uint rotate_lanes(uint value, uint ring)
{
    uint taken;
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, %3, 0xffffffff;"
                     : "=r"(taken)
                     : "r"(value), "r"((invocation_id() - 1) % ring), "r"((32 - ring) << 8 | 31));
    return taken;
}
#elif defined(AMD_PERMUTE)
/* A wave is consecutive invocations. The instruction takes a lane's number times four, and ignores
 * the bits that lie above the wave's size. */
#define invocation_id() ((uint)get_local_id(0))
FUNCTION uint rotate_lanes(uint value, uint ring)
{
    const uint self = invocation_id(), source = self - self % ring + (self - 1) % ring;
    return (uint)__builtin_amdgcn_ds_bpermute((int)(4 * source), (int)value);
}
#else
#define invocation_id() (get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id())
FUNCTION uint rotate_lanes(uint value, uint ring)
{
    const uint self = get_sub_group_local_id();
    const uint source = self - self % ring + (self - 1) % ring;
#ifdef INTEL_SHUFFLE
    return intel_sub_group_shuffle(value, source);
#else
    return sub_group_shuffle(value, source);
#endif
}
#endif

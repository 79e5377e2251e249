/* What the kernels need of a language, in CUDA and HIP. opencl.cl gives the same names in OpenCL C,
 * and says what they mean. NVRTC and hipRTC need no header, and nvcc and hipcc take it as it is. */

#if defined(__HIP__) && !defined(__HIPCC_RTC__)
#include <hip/hip_runtime.h>
#endif

#define __asm__ asm
typedef unsigned short ushort;
typedef unsigned int uint;

#define CONSTANT(number, name, stand_in) /* they are defined above this file */
#define FUNCTION static __device__ __forceinline__
#define UNROLL _Pragma("unroll")
#define CAST(type, value) ((type)(value))
#define TYPE_NAME(name)
#define as_float same_bits<float>
#define float_bits same_bits<uint>
#define count_bits(word) ((uint)__popc(word))
/* CUDA's own quick division spends seven instructions on denormal numbers. */
#ifdef __CUDA_ARCH__
FUNCTION float quick_reciprocal(float value)
{
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
}
#else
#define quick_reciprocal(value) __fdividef(1.0f, value)
#endif

#define INOUT_ARRAY(type, name, count) type *name
#define INPUT_ARRAY(type, name) const type *name
#define GLOBAL_ARRAY(type, name) type *name
#define LOCAL_ARRAY(type, name) type *name
#define PASS(name) name

#define INPUT(binding, type, name) const type *__restrict__ name,
#define OUTPUT(binding, type, name) type *__restrict__ name,
#define LOCAL(type, name, count) __shared__ type name[count];
#define DECLARE_INTERFACE
#define DECLARE_LOCALS LOCALS
/* As under OpenCL, 512 invocations that shuffle must fit one of NVIDIA's multiprocessors. */
#if !defined(__HIP__) && SHUFFLE && WORK_GROUP >= 32 && WORK_GROUP <= 256
#define LAUNCH_BOUNDS __launch_bounds__(WORK_GROUP, 512 / WORK_GROUP)
#else
#define LAUNCH_BOUNDS __launch_bounds__(WORK_GROUP)
#endif
#define KERNEL extern "C" __global__ void LAUNCH_BOUNDS run(BUFFERS PARAMETERS parameters)

#define work_group_id() ((uint)blockIdx.x)
#define invocation_id() ((uint)threadIdx.x)
#define local_barrier() __syncthreads()

#define hidden_constant(member, value) (value)

#define atomic_addition(target, value) atomicAdd(&(target), value)
#define atomic_minimum(target, value) atomicMin(&(target), value)
#define atomic_maximum(target, value) atomicMax(&(target), value)
#define atomic_bitwise_or(target, value) atomicOr(&(target), value)
#define atomic_compare_swap(target, expected, value) atomicCAS(&(target), expected, value)

/* A ring is a width to both APIs, which makes this right at every size of wave. */
#ifdef __HIP__
#define rotate_lanes(value, ring) __shfl(value, (int)((invocation_id() - 1) % (ring)), ring)
#else
#define rotate_lanes(value, ring) __shfl_sync(~0u, value, (invocation_id() - 1) % (ring), ring)
#endif

#include "kernels/dialects/cuda_pairs.h"

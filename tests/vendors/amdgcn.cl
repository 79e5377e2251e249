/* The OpenCL built-ins that the kernels use, so that clang needs no ROCm libraries. */
#define get_local_id(dimension) __builtin_amdgcn_workitem_id_x()
#define get_group_id(dimension) __builtin_amdgcn_workgroup_id_x()
#define barrier(flags)                                                                             \
    (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"), __builtin_amdgcn_s_barrier(),          \
     __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))
#define atomic_max(target, value) __atomic_fetch_max(target, value, __ATOMIC_RELAXED)
#define min __builtin_elementwise_min
#define max __builtin_elementwise_max
#define fabs __builtin_elementwise_abs
#define clamp(value, lowest, highest) min(max(value, lowest), highest)

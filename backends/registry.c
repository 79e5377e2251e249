#include <stddef.h>

#include "backends/backend.h"
#include "support/basics.h"

extern const struct backend scalar_backend, simd_backend, opencl_backend, vulkan_backend,
    cuda_backend, hip_backend, sycl_backend, webgpu_backend, parasail_backend, fpga_backend;

const struct backend *const backends[] = {
    &scalar_backend,
    &simd_backend,
    &opencl_backend,
    &vulkan_backend,
    &cuda_backend,
    &hip_backend,
    &sycl_backend,
    &webgpu_backend,
    &parasail_backend,
    &fpga_backend,
    NULL,
};
_Static_assert(COUNT_OF(backends) <= BACKENDS_MAX, "discovery has room for all");

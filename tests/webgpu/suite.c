/* On the first Vulkan driver that has a device; VK_DRIVER_FILES names another. */
#include "tests/support/gpu_tests.h"

extern const struct backend webgpu_backend;

int main(int argc, char **argv)
{
    return run_gpu_tests(&webgpu_backend, argc, argv);
}

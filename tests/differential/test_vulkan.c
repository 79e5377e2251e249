/* On the first driver that has a device; VK_DRIVER_FILES names another. */
#include "tests/support/gpu_tests.h"

extern const struct backend vulkan_backend;

int main(int argc, char **argv)
{
    return run_gpu_tests(&vulkan_backend, argc, argv);
}

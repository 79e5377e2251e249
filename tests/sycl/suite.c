/* On the first SYCL device; ONEAPI_DEVICE_SELECTOR names another. */
#include "tests/support/gpu_tests.h"

extern const struct backend sycl_backend;

int main(int argc, char **argv)
{
    return run_gpu_tests(&sycl_backend, argc, argv);
}

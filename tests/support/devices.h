/* Runs a workload's tests on each backend in turn. */
#pragma once

#include <stddef.h>

#include "backends/backend.h"

struct CMUnitTest;

/* A backend's first device. */
struct test_device {
    const struct backend *backend;
    int driver;
    struct device_info info;
    void *handle; /* what a solver's `load` takes */
};

/* Gives a copy of a device a handle of its own, or fails the current test. */
void test_device_open(struct test_device *device, const struct device_caps *caps);
void test_device_close(struct test_device *device);

/* A program's `main`. Each test's state is an open `struct test_device`. A first argument selects
 * tests by name, with * as a wildcard; a second names the backends, in place of those that need no
 * GPU. OpenCL is PoCL's unless OCL_ICD_VENDORS names another driver. */
int run_on_backends(const struct CMUnitTest *tests, size_t count, int argc, char **argv);

#include "tests/support/devices.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "tests/support/test.h"

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>

/* Keeps drivers and layers loaded. LeakSanitizer would report what their globals point to. */
int dlclose(void *library)
{
    (void)library;
    return 0;
}
#endif

static bool open_device(struct test_device *device, const struct device_caps *caps,
                        struct error *error)
{
    return !device->backend->open ||
           (device->handle = device->backend->open(device->driver, 0, caps, error));
}

void test_device_open(struct test_device *device, const struct device_caps *caps)
{
    struct error error;
    assert_ok(open_device(device, caps, &error), error);
}

void test_device_close(struct test_device *device)
{
    if (device->handle && device->backend->close)
        device->backend->close(device->handle);
}

static bool find_device(struct test_device *device, struct error *error)
{
    if (device->backend->missing)
        return fail_unsupported(error, "%s", device->backend->missing);
    struct device_list list = {0};
    for (int drivers = 1; device->driver < drivers; device->driver++) {
        if (!device->backend->list_devices(device->driver, &drivers, &list, error))
            return false;
        device->info = list.devices[0];
        if (list.count > 0)
            return true;
    }
    return fail_unsupported(error, "no driver has a device");
}

static int run_on_backend(const struct backend *backend, const struct CMUnitTest *tests,
                          size_t count)
{
    struct test_device device = {.backend = backend};
    struct error error;
    struct CMUnitTest *own = allocate(count, sizeof *own, &error);
    int failures = 1;
    if (own && find_device(&device, &error) &&
        open_device(&device, &(struct device_caps){0}, &error)) {
        print_message("%s on %s\n", backend->name, device.info.name);
        for (size_t i = 0; i < count; i++) {
            own[i] = tests[i];
            own[i].initial_state = &device;
        }
        failures = _cmocka_run_group_tests(backend->name, own, count, NULL, NULL);
    } else {
        print_error("%s: %s\n", backend->name, error.message);
    }
    test_device_close(&device);
    free(own);
    return failures;
}

int run_on_backends(const struct CMUnitTest *tests, size_t count, int argc, char **argv)
{
    if (argc <= 2 || strstr(argv[2], "opencl")) /* SYCL may need another OpenCL driver */
        setenv("OCL_ICD_VENDORS", "pocl.icd", 0);
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    int failures = 0;
    for (const struct backend *const *backend = backends; *backend; backend++)
        if (strstr(argc > 2 ? argv[2] : "scalar simd opencl vulkan", (*backend)->name))
            failures += run_on_backend(*backend, tests, count);
    return failures;
}

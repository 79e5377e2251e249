/* Between swbench and its SYCL plug-in, which a C++ compiler builds and which links with nothing of
 * the program's. No exception leaves the plug-in: each becomes a `struct error`. */
#pragma once

#include "backends/gpu/adapter.h"

/* A device as SYCL describes it. */
struct sycl_device {
    struct device_info info; /* without its UUID, sub-group size and estimates */
    bool has_uuid;
    uint8_t uuid[16];
    uint32_t subgroup_sizes; /* a set of powers of two: those that the plug-in has programs for */
};

struct sycl_plugin {
    /* Of the sources that it was built from. It comes first, and keeps its type. */
    uint64_t fingerprint;

    /* A driver is a SYCL platform. Devices that cannot run the plug-in's programs are left out. */
    bool (*list_devices)(int driver, int *driver_count, struct sycl_device devices[DEVICES_MAX],
                         int *count, struct error *error);

    /* The caller describes the device, and sets `compose` in its adapter. */
    struct compute *(*open)(int driver, int device, struct adapter **adapter, struct error *error);
};

/* The one symbol that it exports. */
extern __attribute__((visibility("default"))) const struct sycl_plugin swbench_sycl_plugin;

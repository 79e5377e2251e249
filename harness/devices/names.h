/* Two drivers of one backend may give one device the same name. Each then gets "NAME via DRIVER",
 * which keeps them apart wherever devices go by name, while their id still says that the hardware
 * is one. The driver's version is left out, so that the name outlasts an upgrade. */
#pragma once

#include "harness/devices/discovery.h"

void names_tell_drivers_apart(struct device *devices, size_t count);

struct model_name {
    char text[sizeof((struct device_info){0}).name];
};

/* The name as the driver reported it. `driver` may be NULL. */
struct model_name names_model(const char *name, const char *driver);

/* The model without what an upgrade of its driver changes: "llvmpipe" for "llvmpipe (LLVM 15.0.6,
 * 256 bits)", and the CPU's name for PoCL's "pthread-haswell-NAME". `driver` may be NULL. */
struct model_name names_lasting(const char *name, const char *driver);

/* Whether they differ at most in their versions. Either may be NULL. */
bool names_same_driver(const char *a, const char *b);

/* The name under which a device is followed from version to version of its driver. It is the
 * device's own unless that holds a version: "llvmpipe (any version)", or "PoCL on NAME". */
struct model_name names_across_versions(const char *name, const char *driver);

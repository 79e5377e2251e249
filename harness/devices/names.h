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

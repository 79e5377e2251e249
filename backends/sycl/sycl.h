/* The part of the backend that is C, and needs no SYCL compiler. */
#pragma once

#include "backends/sycl/plugin.h"

/* ERROR_UNSUPPORTED if it has not been built. It stays loaded. */
const struct sycl_plugin *sycl_load_plugin(struct error *error);

/* In the terms that all APIs share. A `subgroup_size` of 0 takes the usual one. */
struct device_info sycl_describe(const struct sycl_device *device, uint32_t subgroup_size);

/* The plug-in's source for this program alone, with the constants' values as their defaults. */
bool sycl_compose(const struct compute *compute, struct compute_program *program,
                  struct error *error);

extern const struct backend sycl_stand_in;

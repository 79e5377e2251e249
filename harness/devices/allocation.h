/* Keeps to the CPUs and GPUs that a job was given. Not every driver does so by itself: Vulkan
 * ignores CUDA_VISIBLE_DEVICES, and CPU drivers start a thread for each of the machine's cores. */
#pragma once

#include "backends/backend.h"

/* Call in a child process, before it loads a driver. */
void allocation_limit_drivers(void);

/* The environment variable that withholds this device from us, or NULL if we may use it. Call in a
 * child process: it may load the vendor's runtime. */
const char *allocation_withholder(const struct device_list *list, int index);

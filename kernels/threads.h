/* The thread count of a kernel that runs under OpenMP. */
#pragma once

#include "kernels/settings.h"

enum {
    THREADS_MAX = 4096
};

/* Offers counts up to the CPUs that we may run on. */
void threads_offer(struct kernel_info *kernel, const struct device_info *device);

/* Settles the tunables: by default, a thread for each of those CPUs. Refuses a count that OpenMP
 * would not really start. */
bool threads_choose(struct settings *settings, struct error *error);

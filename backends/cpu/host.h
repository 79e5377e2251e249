/* The machine's CPU, as the backends that run on it directly all see it. */
#pragma once

#include "backends/backend.h"

/* Lists the CPU as the only device. */
struct device_info *host_describe(struct device_list *list);

/* The CPUs in the affinity mask, unless OMP_NUM_THREADS gives our share, as a batch job's may. */
int host_threads(void);

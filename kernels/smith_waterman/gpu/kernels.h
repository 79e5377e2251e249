/* The search kernels that a device can be offered. They differ only in their arithmetic. */
#pragma once

#include "backends/gpu/compute.h"
#include "kernels/settings.h"
#include "workloads/smith_waterman/scoring.h"

enum {
    LANES_MAX = 64,
};

struct gpu_kernel {
    const char *name;
    const char *summary;
    const char *arithmetic; /* a file in arithmetic/ */
    unsigned needs;         /* compute features */
    const char *unavailable;
    int subjects;                      /* in a 32-bit word */
    int scores_per_word;               /* of the profile */
    uint32_t spare_rows;               /* that fit NVIDIA's registers beyond the usual */
    int32_t exact_below;               /* scores that it can hold */
    uint32_t (*encode)(int32_t score); /* a matrix entry's bits in the profile */
    uint32_t padding;                  /* and those of a score so low that no match survives it */
};

/* Runs everywhere, and rescores what overflows the others. */
extern const struct gpu_kernel portable_kernel;

void gpu_list_kernels(const struct device_info *device, struct kernel_list *kernels);

/* `name` may be empty or "auto". */
const struct gpu_kernel *gpu_kernel_find(const struct device_info *device, const char *name,
                                         struct error *error);

/* Scores below this are exact. 0 if the costs themselves do not fit the kernel's lanes. */
int32_t gpu_kernel_limit(const struct gpu_kernel *kernel, const struct scoring *scoring);

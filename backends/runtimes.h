/* Asks a vendor's own runtime which GPUs it sees, for what other drivers do not know: where a GPU
 * is, and which GPUs a mask such as CUDA_VISIBLE_DEVICES means. Only for child processes. */
#pragma once

#include "backends/backend.h"

/* It is there on every machine that has one. */
#define INTEL_INTEGRATED_GPU_ADDRESS "0000:00:02.0"

/* PCI addresses as in sysfs, in the runtime's order. */
struct gpu_addresses {
    char items[DEVICES_MAX][16];
    int count; /* 0 also if the runtime is not installed, or does not start */
};

struct gpu_addresses runtime_cuda_gpus(void);
struct gpu_addresses runtime_rocm_gpus(void);

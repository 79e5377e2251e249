/* Stands in for libcuda.so.1 and libhsa-runtime64.so.1. It sees the GPUs whose PCI addresses are in
 * RUNTIME_GPUS, parted by spaces: those that the real one would have left after applying a mask. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cuInit(unsigned flags), cuDeviceGet(int *device, int number);
int cuDeviceGetAttribute(unsigned *value, int attribute, int device);
int hsa_init(void), hsa_shut_down(void);
int hsa_iterate_agents(int (*visit)(uint64_t agent, void *context), void *context);
int hsa_agent_get_info(uint64_t agent, int attribute, unsigned *value);

struct gpu {
    unsigned domain, bus, slot, function;
    int is_present;
};

static struct gpu gpu_at(size_t number)
{
    struct gpu gpu = {0};
    const char *list = getenv("RUNTIME_GPUS");
    const size_t start = number * sizeof "0000:00:00.0";
    gpu.is_present =
        list && start < strlen(list) &&
        sscanf(list + start, "%x:%x:%x.%x", &gpu.domain, &gpu.bus, &gpu.slot, &gpu.function) == 4;
    return gpu;
}

int cuInit(unsigned flags)
{
    return flags || !gpu_at(0).is_present;
}

int cuDeviceGet(int *device, int number)
{
    *device = number;
    return !gpu_at((size_t)number).is_present;
}

int cuDeviceGetAttribute(unsigned *value, int attribute, int device)
{
    const struct gpu gpu = gpu_at((size_t)device);
    *value = attribute == 33 ? gpu.bus : attribute == 34 ? gpu.slot : gpu.domain;
    return attribute != 33 && attribute != 34 && attribute != 50;
}

int hsa_init(void)
{
    return 0;
}

int hsa_shut_down(void)
{
    return 0;
}

/* Agent 0 is the CPU. */
int hsa_iterate_agents(int (*visit)(uint64_t agent, void *context), void *context)
{
    for (uint64_t agent = 0; agent == 0 || gpu_at(agent - 1).is_present; agent++)
        visit(agent, context);
    return 0;
}

int hsa_agent_get_info(uint64_t agent, int attribute, unsigned *value)
{
    const struct gpu gpu = agent ? gpu_at(agent - 1) : (struct gpu){0};
    *value = attribute == 17       ? agent > 0
             : attribute == 0xA006 ? gpu.bus << 8 | gpu.slot << 3 | gpu.function
                                   : gpu.domain;
    return attribute != 17 && attribute != 0xA006 && attribute != 0xA00F;
}

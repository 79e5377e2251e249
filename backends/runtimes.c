/* The runtimes come with the drivers, so the little that we need of their headers is here. */
#include "backends/runtimes.h"

#include <dlfcn.h>

#include "support/basics.h"

#define LOOK_UP(library, function, name) ((function) = (__typeof__(function))dlsym(library, name))

enum {
    CU_DEVICE_ATTRIBUTE_PCI_BUS_ID = 33,
    CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID = 34,
    CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID = 50,

    HSA_DEVICE_TYPE_GPU = 1,
    HSA_AGENT_INFO_DEVICE = 17,
    HSA_AMD_AGENT_INFO_BDFID = 0xA006,
    HSA_AMD_AGENT_INFO_DOMAIN = 0xA00F,
};

static void add_gpu(struct gpu_addresses *gpus, uint32_t domain, uint32_t bus, uint32_t slot,
                    uint32_t function)
{
    if (gpus->count == DEVICES_MAX)
        return;
    SET_TEXT(gpus->items[gpus->count], "%04x:%02x:%02x.%x", domain, bus, slot, function);
    gpus->count++;
}

struct gpu_addresses runtime_cuda_gpus(void)
{
    struct gpu_addresses gpus = {0};
    int (*init)(unsigned flags), (*get_device)(int *device, int number);
    int (*get_attribute)(uint32_t *, int attribute, int device);
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    if (!library || !LOOK_UP(library, init, "cuInit") ||
        !LOOK_UP(library, get_device, "cuDeviceGet") ||
        !LOOK_UP(library, get_attribute, "cuDeviceGetAttribute") || init(0) != 0)
        return gpus;

    uint32_t domain, bus, slot;
    for (int number = 0, device; get_device(&device, number) == 0; number++)
        if (get_attribute(&domain, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID, device) == 0 &&
            get_attribute(&bus, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, device) == 0 &&
            get_attribute(&slot, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID, device) == 0)
            add_gpu(&gpus, domain, bus, slot, 0);
    return gpus;
}

struct agent_visit {
    int (*get_info)(uint64_t agent, int attribute, uint32_t *value);
    struct gpu_addresses gpus;
};

static int visit_agent(uint64_t agent, void *context)
{
    struct agent_visit *visit = context;
    uint32_t type, domain, place;
    if (visit->get_info(agent, HSA_AGENT_INFO_DEVICE, &type) == 0 && type == HSA_DEVICE_TYPE_GPU &&
        visit->get_info(agent, HSA_AMD_AGENT_INFO_DOMAIN, &domain) == 0 &&
        visit->get_info(agent, HSA_AMD_AGENT_INFO_BDFID, &place) == 0)
        add_gpu(&visit->gpus, domain, place >> 8 & 0xff, place >> 3 & 0x1f, place & 7);
    return 0;
}

/* The runtime counts its users, so this does not disturb an OpenCL driver that has started it. */
struct gpu_addresses runtime_rocm_gpus(void)
{
    struct agent_visit visit = {0};
    int (*init)(void), (*shut_down)(void), (*iterate)(int (*)(uint64_t, void *), void *);
    void *library = dlopen("libhsa-runtime64.so.1", RTLD_LAZY);
    if (library && LOOK_UP(library, init, "hsa_init") &&
        LOOK_UP(library, shut_down, "hsa_shut_down") &&
        LOOK_UP(library, iterate, "hsa_iterate_agents") &&
        LOOK_UP(library, visit.get_info, "hsa_agent_get_info") && init() == 0) {
        iterate(visit_agent, &visit);
        shut_down();
    }
    return visit.gpus;
}

#include "backends/webgpu/browser.h"

#if WITH_WEBGPU

#include "backends/webgpu/webgpu.h"

const struct backend webgpu_backend = {"webgpu",
                                       FAMILY_GPU,
                                       .list_devices = webgpu_list_devices,
                                       .open = webgpu_open,
                                       .stand_in = &browser_stand_in,
                                       .close = compute_close,
                                       .dump_programs = compute_dump_programs};

#else

const struct backend webgpu_backend = {
    "webgpu", FAMILY_GPU, .stand_in = &browser_stand_in,
    .missing = "built without Vulkan or wgpu-native's headers (`make webgpu` fetches those)"};

#endif

#include "backends/backend.h"

#if WITH_VULKAN

#include "backends/vulkan/vulkan.h"

const struct backend vulkan_backend = {"vulkan",
                                       FAMILY_GPU,
                                       .list_devices = vulkan_list_devices,
                                       .open = vulkan_open,
                                       .close = compute_close,
                                       .dump_programs = compute_dump_programs};

#else

const struct backend vulkan_backend = {
    "vulkan", FAMILY_GPU,
    .missing = "built without the Vulkan headers or glslang (libvulkan-dev, glslang-tools)"};

#endif

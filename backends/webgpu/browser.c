#include "backends/webgpu/browser.h"

#include "backends/gpu/identity.h"
#include "support/basics.h"
#include "support/message.h"

struct device_info browser_describe(int kind)
{
    const unsigned local_kib = 32U >> kind;
    struct device_info device = {.type = "gpu",
                                 .driver = "none",
                                 .is_stand_in = true,
                                 .max_work_group = 256,
                                 .memory_bytes = 4ULL << 30,
                                 .max_buffer_bytes = 1ULL << 30,
                                 .local_memory_bytes = (local_kib << 10) - DIALECT_LOCAL_BYTES,
                                 .max_work_groups = 65535};
    SET_TEXT(device.name, "a browser with %u KiB of local memory (a stand-in, not present)",
             local_kib);
    estimate_resident_lanes(&device, false);
    return device;
}

void browser_name_program(const struct program_spec *spec, char name[PROGRAM_NAME_SIZE])
{
    snprintf(name, PROGRAM_NAME_SIZE, "%s WORK_GROUP=%u", spec->source, spec->work_group);
    for (const struct compute_constant *constant = spec->constants; constant->name; constant++)
        message_append(name, PROGRAM_NAME_SIZE, " ", "%s=%d", constant->name, constant->value);
}

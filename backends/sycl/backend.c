/* Names the plug-in's devices, opens them, and writes their programs. */
#include <ctype.h>

#include "backends/gpu/identity.h"
#include "backends/sycl/sycl.h"
#include "support/basics.h"
#include "support/message.h"

struct device_info sycl_describe(const struct sycl_device *device, uint32_t subgroup_size)
{
    struct device_info info = device->info;
    /* A CPU driver gives its own maker's number. */
    identify_vendor(&info, info.is_software ? 0 : info.vendor_id, device->info.vendor);
    if (device->has_uuid)
        identify_uuid(&info, device->uuid);
    /* Its adapters differ in the case of the digits. */
    for (char *digit = info.pci_address; *digit; digit++)
        *digit = (char)tolower((unsigned char)*digit);
    info.shuffle_width = choose_subgroup_size(device->subgroup_sizes, subgroup_size);
    info.subgroup_size = (int)info.shuffle_width;
    /* DPC++ takes it that an invocation's global number fits an int. */
    info.max_work_groups = INT32_MAX / (uint32_t)MAX(info.max_work_group, 1);
    estimate_resident_lanes(&info, false);
    return info;
}

static bool list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error)
{
    if (driver == ALL_DRIVERS)
        return fail_unsupported(error, "its platforms can only be listed one by one");
    const struct sycl_plugin *plugin = sycl_load_plugin(error);
    list->is_foreign = !plugin && error->kind == ERROR_UNSUPPORTED;
    struct sycl_device devices[DEVICES_MAX];
    if (!plugin || !plugin->list_devices(driver, driver_count, devices, &list->count, error))
        return false;
    for (int i = 0; i < list->count; i++)
        list->devices[i] = sycl_describe(&devices[i], 0);
    return true;
}

bool sycl_compose(const struct compute *compute, struct compute_program *program,
                  struct error *error)
{
    const struct program_spec *spec = &program->spec;
    char prelude[1024];
    SET_TEXT(prelude,
             "#define SHUFFLE %d\n#define SUBGROUP_SIZES %u\n"
             "#define DEFAULT_CONSTANTS /* ON_CPU */ %d, /* WORK_GROUP */ %u",
             spec->shuffles, compute->device.shuffle_width, compute->device.is_software,
             spec->work_group);
    for (const struct compute_constant *constant = spec->constants; constant->name; constant++)
        message_append(prelude, sizeof prelude, ", ", "/* %s */ %d", constant->name,
                       constant->value);
    message_append(prelude, sizeof prelude, "", "\n");
    program->suffix = ".cpp";
    return program_load(program, prelude, program->suffix, error);
}

static void *open_device(int driver, int device, const struct device_caps *caps,
                         struct error *error)
{
    const struct sycl_plugin *plugin = sycl_load_plugin(error);
    struct sycl_device devices[DEVICES_MAX];
    int driver_count, count;
    if (!plugin || !plugin->list_devices(driver, &driver_count, devices, &count, error))
        return NULL;
    if (device >= count) {
        error_set(error, ERROR_FAILED, "the driver no longer lists this device");
        return NULL;
    }
    const struct device_info info = sycl_describe(&devices[device], caps->subgroup_size);
    struct adapter *adapter;
    struct compute *compute = check_subgroup_size(&info, caps->subgroup_size, error)
                                  ? plugin->open(driver, device, &adapter, error)
                                  : NULL;
    if (!compute)
        return NULL;
    adapter->compose = sycl_compose;
    compute->device = info;
    return compute_start(compute, caps);
}

const struct backend sycl_backend = {"sycl",
                                     FAMILY_GPU,
                                     .list_devices = list_devices,
                                     .open = open_device,
                                     .stand_in = &sycl_stand_in,
                                     .close = compute_close,
                                     .dump_programs = compute_dump_programs};

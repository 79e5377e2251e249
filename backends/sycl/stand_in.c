/* An Intel Arc, to write programs for on a machine that has no SYCL. It builds and runs nothing. */
#include "backends/gpu/stand_in.h"
#include "backends/gpu/identity.h"
#include "backends/sycl/sycl.h"
#include "support/memory.h"

static const struct sycl_device arc = {{.name = "dg2 (a stand-in, not present)",
                                        .type = "gpu",
                                        .driver = "none",
                                        .is_stand_in = true,
                                        .compute_units = 512,
                                        .max_work_group = 1024,
                                        .memory_bytes = 16ULL << 30,
                                        .max_buffer_bytes = 4ULL << 30,
                                        .local_memory_bytes = 64 << 10,
                                        .vendor_id = VENDOR_INTEL,
                                        .features = FEATURE_INT16 | FEATURE_FP16},
                                       .subgroup_sizes = 8 | 16 | 32};

static bool list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error)
{
    (void)driver, (void)driver_count, (void)error;
    list->devices[list->count++] = sycl_describe(&arc, 0);
    return true;
}

static void *open_device(int driver, int device, const struct device_caps *caps,
                         struct error *error)
{
    (void)driver, (void)device;
    static const struct adapter adapter = STAND_IN_ADAPTER(sycl_compose, stand_in_build);
    const struct device_info info = sycl_describe(&arc, caps->subgroup_size);
    struct compute *compute = check_subgroup_size(&info, caps->subgroup_size, error)
                                  ? allocate(1, sizeof *compute, error)
                                  : NULL;
    if (!compute)
        return NULL;
    *compute = (struct compute){&adapter, .device = info};
    return compute_start(compute, caps);
}

const struct backend sycl_stand_in = {"sycl",
                                      FAMILY_GPU,
                                      .list_devices = list_devices,
                                      .open = open_device,
                                      .close = compute_close,
                                      .dump_programs = compute_dump_programs};

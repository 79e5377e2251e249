/* Typical GPUs, to write programs for on a machine that has none. They build and run nothing. */
#include "backends/cuda/cuda.h"
#include "backends/gpu/identity.h"
#include "backends/gpu/stand_in.h"
#include "support/basics.h"
#include "support/memory.h"

static const struct model {
    const char *architecture;
    int units, warp_size, local_kib;
} nvidia_models[] = {{"sm_90", 132, 32, 48}},
  amd_models[] = {{"gfx942", 304, 64, 64}, {"gfx1100", 96, 32, 64}};

static struct cuda describe(enum flavour flavour, int number)
{
    static const struct adapter adapter = STAND_IN_ADAPTER(cuda_compose, stand_in_build);
    const struct model *model = (flavour == FLAVOUR_HIP ? amd_models : nvidia_models) + number;
    struct cuda cuda = {
        .compute.adapter = &adapter, .runtime.flavour = flavour, .compiler.major = 12};
    struct device_info *device = &cuda.compute.device;
    *device = (struct device_info){.type = "gpu",
                                   .driver = "none",
                                   .is_stand_in = true,
                                   .compute_units = model->units,
                                   .max_work_group = 1024,
                                   .subgroup_size = model->warp_size,
                                   .memory_bytes = 24ULL << 30,
                                   .max_buffer_bytes = 24ULL << 30,
                                   .local_memory_bytes = (uint64_t)model->local_kib << 10,
                                   .shuffle_width = (uint32_t)model->warp_size,
                                   .max_work_groups = UINT32_MAX / 1024};
    SET_TEXT(device->name, "%s (a stand-in, not present)", model->architecture);
    if (flavour == FLAVOUR_HIP)
        cuda_target_amd(&cuda, model->architecture);
    else
        cuda_target_nvidia(&cuda, 9, 0);
    estimate_resident_lanes(device, false);
    return cuda;
}

#define STAND_IN(api, flavour, models)                                                             \
    static bool list_##api(int driver, int *driver_count, struct device_list *list,                \
                           struct error *error)                                                    \
    {                                                                                              \
        (void)driver, (void)driver_count, (void)error;                                             \
        for (; list->count < (int)COUNT_OF(models); list->count++)                                 \
            list->devices[list->count] = describe(flavour, list->count).compute.device;            \
        return true;                                                                               \
    }                                                                                              \
    static void *open_##api(int driver, int device, const struct device_caps *caps,                \
                            struct error *error)                                                   \
    {                                                                                              \
        (void)driver;                                                                              \
        struct cuda *cuda = allocate(1, sizeof *cuda, error);                                      \
        if (cuda)                                                                                  \
            *cuda = describe(flavour, device);                                                     \
        return cuda ? compute_start(&cuda->compute, caps) : NULL;                                  \
    }                                                                                              \
    const struct backend api##_stand_in = {#api,                                                   \
                                           FAMILY_GPU,                                             \
                                           .list_devices = list_##api,                             \
                                           .open = open_##api,                                     \
                                           .close = compute_close,                                 \
                                           .dump_programs = compute_dump_programs}
STAND_IN(cuda, FLAVOUR_CUDA, nvidia_models);
STAND_IN(hip, FLAVOUR_HIP, amd_models);

#include "backends/cuda/cuda.h"

static bool list_cuda(int driver, int *driver_count, struct device_list *list, struct error *error)
{
    (void)driver, (void)driver_count;
    return cuda_list_devices(FLAVOUR_CUDA, list, error);
}

static void *open_cuda(int driver, int device, const struct device_caps *caps, struct error *error)
{
    (void)driver;
    return cuda_open(FLAVOUR_CUDA, device, caps, error);
}

const struct backend cuda_backend = {"cuda",
                                     FAMILY_GPU,
                                     .is_native = true,
                                     .list_devices = list_cuda,
                                     .open = open_cuda,
                                     .stand_in = &cuda_stand_in,
                                     .close = compute_close,
                                     .dump_programs = compute_dump_programs};

static bool list_hip(int driver, int *driver_count, struct device_list *list, struct error *error)
{
    (void)driver, (void)driver_count;
    return cuda_list_devices(FLAVOUR_HIP, list, error);
}

static void *open_hip(int driver, int device, const struct device_caps *caps, struct error *error)
{
    (void)driver;
    return cuda_open(FLAVOUR_HIP, device, caps, error);
}

const struct backend hip_backend = {"hip",
                                    FAMILY_GPU,
                                    .is_native = true,
                                    .list_devices = list_hip,
                                    .open = open_hip,
                                    .stand_in = &hip_stand_in,
                                    .close = compute_close,
                                    .dump_programs = compute_dump_programs};

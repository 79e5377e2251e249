/* compute.h on OpenCL 1.2 or later. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include "backends/gpu/adapter.h"
#include "support/dynamic.h"

enum shuffle_kind {
    SHUFFLE_NONE,
    SHUFFLE_PTX,
    SHUFFLE_KHR,
    SHUFFLE_INTEL,
    SHUFFLE_AMD,
};

struct opencl_device {
    cl_device_id id;
    enum shuffle_kind shuffle;
    bool can_require_subgroup_size;
    const char *subgroup_language; /* the -cl-std that sub-group functions need */
};

struct opencl {
    struct compute compute;
    struct opencl_device device;
    cl_context context;
    cl_command_queue kernel_queue, copy_queue;

    cl_mem staging; /* pinned, and mapped for as long as it lives */
    void *staged;
    size_t staging_bytes;

    cl_event first_event, last_event; /* of the submission under way */
};

/* Turns an OpenCL status into an error that names the call. */
bool opencl_check(cl_int status, const char *call, struct error *error);
#define CL_CALL(function, ...) opencl_check(DYNAMIC(function)(__VA_ARGS__), #function, error)

/* drivers.c: loads one driver alone, and gives its devices. A process can load only one. */
bool opencl_load_driver(int driver, int *driver_count, cl_device_id ids[DEVICES_MAX], int *count,
                        struct error *error);

/* devices.c. A `subgroup_size` of 0 leaves the choice to us. */
bool opencl_describe(cl_device_id id, uint32_t subgroup_size, struct device_info *device,
                     struct opencl_device *details, struct error *error);

/* context.c */
bool opencl_list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error);
void *opencl_open(int driver, int device, const struct device_caps *caps, struct error *error);

/* programs.c. A program is a cl_kernel, as a buffer is a cl_mem. */
bool opencl_compose(const struct compute *compute, struct compute_program *program,
                    struct error *error);
bool opencl_build(struct compute *compute, struct compute_program *program, struct error *error);
void opencl_free_program(struct compute *compute, void *program);

/* commands.c */
bool opencl_prepare(struct compute *compute, struct recording *recording, struct error *error);
void opencl_free_recording(struct compute *compute, void *handle);
bool opencl_submit(struct compute *compute, const struct recording *recording, struct error *error);
bool opencl_wait(struct compute *compute, double *device_s, struct error *error);
void opencl_drop_events(struct opencl *opencl);

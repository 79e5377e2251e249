/* compute.h on CUDA's driver API, and on HIP, which mirrors it. */
#pragma once

#include "backends/cuda/runtime.h"
#include "backends/gpu/adapter.h"

struct cuda {
    struct compute compute;
    struct runtime runtime;
    struct compiler compiler;
    int device;
    char target_option[96]; /* names the device's architecture to the compiler */

    void *context;
    void *kernel_stream, *copy_stream;
    void *start_event, *end_event; /* of the submission under way */
    void *staging;                 /* pinned */
    size_t staging_bytes;
};

/* The handle of a program. A buffer's is its address on the device, and a recording's is an
 * instance of a graph. */
struct cuda_program {
    void *module, *function;
};

#define CUDA_CALL(function, ...) RUNTIME_CALL(&cuda->runtime, function, __VA_ARGS__)

static inline void *cuda_address(struct view view)
{
    return (char *)view.buffer->handle + view.offset;
}

/* devices.c. The first loads the libraries and counts the devices; the second takes one. */
bool cuda_start(struct cuda *cuda, enum flavour flavour, int *count, struct error *error);
bool cuda_describe(struct cuda *cuda, int number, struct error *error);
bool cuda_list_devices(enum flavour flavour, struct device_list *list, struct error *error);

/* These settle what is compiled for. */
void cuda_target_nvidia(struct cuda *cuda, int generation, int revision);
void cuda_target_amd(struct cuda *cuda, const char *architecture);

/* stand_ins.c */
extern const struct backend cuda_stand_in, hip_stand_in;

/* context.c */
void *cuda_open(enum flavour flavour, int device, const struct device_caps *caps,
                struct error *error);

/* programs.c */
bool cuda_compose(const struct compute *compute, struct compute_program *program,
                  struct error *error);
bool cuda_build(struct compute *compute, struct compute_program *program, struct error *error);
void cuda_free_program(struct compute *compute, void *program);

/* graphs.c */
bool cuda_prepare(struct compute *compute, struct recording *recording, struct error *error);
void cuda_free_recording(struct compute *compute, void *handle);
bool cuda_submit(struct compute *compute, const struct recording *recording, struct error *error);
bool cuda_wait(struct compute *compute, double *device_s, struct error *error);

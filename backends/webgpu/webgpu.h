/* compute.h on wgpu-native, over Vulkan. It uses nothing that a browser's WebGPU lacks, but for
 * SPIR-V as input and a blocking wait. */
#pragma once

#include <wgpu.h>

#include "backends/gpu/adapter.h"
#include "support/dynamic.h"

enum {
    TIMESTAMP_BYTES = 2 * sizeof(uint64_t)
};

struct webgpu_program {
    WGPUBindGroupLayout layout;
    WGPUComputePipeline pipeline;
    uint32_t bindings[COMPUTE_BINDINGS_MAX];
};

/* A buffer for the host to read. */
struct readable {
    WGPUBuffer buffer;
    size_t bytes;
    bool is_mapped;
};

/* A buffer's handle is a WGPUBuffer. */
struct webgpu {
    struct compute compute;
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    bool is_busy;       /* with a submission that has not been waited for */
    char trouble[1024]; /* the first error since the last check */

    struct readable staging;

    WGPUQuerySet timestamps; /* NULL if the device has none */
    WGPUBuffer resolved;
    struct readable times;
};

#define RELEASE(type, object) ((object) ? DYNAMIC(wgpu##type##Release)(object) : (void)0)

/* devices.c. `webgpu_find` sets the instance, the adapter and the description. */
bool webgpu_list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error);
bool webgpu_find(struct webgpu *webgpu, int driver, int device, struct error *error);

/* context.c. WebGPU reports errors to a callback, and `webgpu_check` asks whether there was one. */
void *webgpu_open(int driver, int device, const struct device_caps *caps, struct error *error);
bool webgpu_check(struct webgpu *webgpu, struct error *error);
/* Finishes the encoder, releases it, and submits its commands unless they are faulty. */
bool webgpu_send(struct webgpu *webgpu, WGPUCommandEncoder encoder, struct error *error);

/* memory.c */
WGPUBuffer webgpu_allocate(struct webgpu *webgpu, size_t bytes, WGPUBufferUsage usage,
                           struct error *error);
/* Records a copy for `webgpu_fetch`, which waits for it. What the last one gave is then gone. */
bool webgpu_stage(struct webgpu *webgpu, WGPUCommandEncoder encoder, struct readable *to,
                  WGPUBuffer from, size_t offset, size_t bytes, struct error *error);
const void *webgpu_fetch(struct webgpu *webgpu, struct readable *from, size_t bytes,
                         struct error *error);
void *webgpu_create_buffer(struct compute *compute, size_t bytes, struct error *error);
void webgpu_free_buffer(struct compute *compute, void *buffer);
bool webgpu_write(struct compute *compute, struct view to, const void *data, size_t bytes,
                  struct error *error);
const void *webgpu_read(struct compute *compute, struct view from, size_t bytes,
                        struct error *error);

/* pipelines.c */
bool webgpu_build(struct compute *compute, struct compute_program *program, struct error *error);
void webgpu_free_program(struct compute *compute, void *handle);

/* commands.c */
bool webgpu_prepare(struct compute *compute, struct recording *recording, struct error *error);
void webgpu_free_recording(struct compute *compute, void *handle);
bool webgpu_submit(struct compute *compute, const struct recording *recording, struct error *error);
bool webgpu_wait(struct compute *compute, double *device_s, struct error *error);

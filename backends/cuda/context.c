/* Opening and closing a device, and its buffers. */
#include <stdlib.h>

#include "backends/cuda/cuda.h"
#include "backends/gpu/identity.h"
#include "support/memory.h"

static void drop_staging(struct cuda *cuda)
{
    if (cuda->staging)
        cuda->runtime.free_pinned(cuda->staging);
    cuda->staging = NULL;
    cuda->staging_bytes = 0;
}

static void close_device(struct compute *compute)
{
    struct cuda *cuda = (struct cuda *)compute;
    const struct runtime *runtime = &cuda->runtime;
    drop_staging(cuda);
    if (cuda->start_event)
        runtime->destroy_event(cuda->start_event);
    if (cuda->end_event)
        runtime->destroy_event(cuda->end_event);
    if (cuda->kernel_stream)
        runtime->destroy_stream(cuda->kernel_stream);
    if (cuda->copy_stream)
        runtime->destroy_stream(cuda->copy_stream);
    if (cuda->context)
        runtime->release_context(cuda->device);
    free(cuda);
}

static bool create_streams(struct cuda *cuda, struct error *error)
{
    return CUDA_CALL(retain_context, &cuda->context, cuda->device) &&
           CUDA_CALL(set_context, cuda->context) &&
           CUDA_CALL(create_stream, &cuda->kernel_stream, STREAM_NON_BLOCKING) &&
           CUDA_CALL(create_stream, &cuda->copy_stream, STREAM_NON_BLOCKING) &&
           CUDA_CALL(create_event, &cuda->start_event, 0) &&
           CUDA_CALL(create_event, &cuda->end_event, 0);
}

static void *create_buffer(struct compute *compute, size_t bytes, struct error *error)
{
    const struct cuda *cuda = (const struct cuda *)compute;
    void *buffer;
    return CUDA_CALL(allocate, &buffer, bytes) ? buffer : NULL;
}

static void free_buffer(struct compute *compute, void *buffer)
{
    ((struct cuda *)compute)->runtime.free(buffer);
}

static bool write_buffer(struct compute *compute, struct view to, const void *data, size_t bytes,
                         struct error *error)
{
    const struct cuda *cuda = (const struct cuda *)compute;
    return CUDA_CALL(write, cuda_address(to), data, bytes, cuda->copy_stream) &&
           CUDA_CALL(finish_stream, cuda->copy_stream);
}

static bool reserve_staging(struct cuda *cuda, size_t bytes, struct error *error)
{
    if (bytes <= cuda->staging_bytes)
        return true;
    drop_staging(cuda);
    if (!CUDA_CALL(allocate_pinned, &cuda->staging, bytes, 0))
        return false;
    cuda->staging_bytes = bytes;
    return true;
}

static const void *read_buffer(struct compute *compute, struct view from, size_t bytes,
                               struct error *error)
{
    struct cuda *cuda = (struct cuda *)compute;
    const bool ok = reserve_staging(cuda, bytes, error) &&
                    CUDA_CALL(read, cuda->staging, cuda_address(from), bytes, cuda->copy_stream) &&
                    CUDA_CALL(finish_stream, cuda->copy_stream);
    return ok ? cuda->staging : NULL;
}

static const struct adapter adapter = {
    .create_buffer = create_buffer,
    .free_buffer = free_buffer,
    .write = write_buffer,
    .read = read_buffer,
    .compose = cuda_compose,
    .build = cuda_build,
    .builds_in_parallel = true,
    .free_program = cuda_free_program,
    .prepare = cuda_prepare,
    .free_recording = cuda_free_recording,
    .submit = cuda_submit,
    .wait = cuda_wait,
    .close = close_device,
};

void *cuda_open(enum flavour flavour, int device, const struct device_caps *caps,
                struct error *error)
{
    struct cuda *cuda = allocate(1, sizeof *cuda, error);
    if (!cuda)
        return NULL;
    cuda->compute.adapter = &adapter;
    int count;
    if (cuda_start(cuda, flavour, &count, error) &&
        (device < count || fail(error, "the driver no longer lists this device")) &&
        cuda_describe(cuda, device, error) &&
        check_subgroup_size(&cuda->compute.device, caps->subgroup_size, error) &&
        create_streams(cuda, error))
        return compute_start(&cuda->compute, caps);
    close_device(&cuda->compute);
    return NULL;
}

/* Opening and closing a device, and its buffers. */
#include <stdlib.h>

#include "backends/opencl/opencl.h"
#include "support/memory.h"

bool opencl_list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error)
{
    cl_device_id ids[DEVICES_MAX];
    struct opencl_device details;
    bool ok = opencl_load_driver(driver, driver_count, ids, &list->count, error);
    for (int i = 0; ok && i < list->count; i++)
        ok = opencl_describe(ids[i], 0, &list->devices[i], &details, error);
    return ok;
}

static void drop_staging(struct opencl *opencl)
{
    if (opencl->staged) {
        DYNAMIC(clEnqueueUnmapMemObject)
        (opencl->copy_queue, opencl->staging, opencl->staged, 0, NULL, NULL);
        DYNAMIC(clFinish)(opencl->copy_queue);
    }
    if (opencl->staging)
        DYNAMIC(clReleaseMemObject)(opencl->staging);
    opencl->staging = NULL;
    opencl->staged = NULL;
    opencl->staging_bytes = 0;
}

static void close_device(struct compute *compute)
{
    struct opencl *opencl = (struct opencl *)compute;
    opencl_drop_events(opencl);
    drop_staging(opencl);
    if (opencl->kernel_queue)
        DYNAMIC(clReleaseCommandQueue)(opencl->kernel_queue);
    if (opencl->copy_queue)
        DYNAMIC(clReleaseCommandQueue)(opencl->copy_queue);
    if (opencl->context)
        DYNAMIC(clReleaseContext)(opencl->context);
    free(opencl);
}

static bool create_queues(struct opencl *opencl, struct error *error)
{
    cl_device_id id = opencl->device.id;
    cl_int status;
    opencl->context = DYNAMIC(clCreateContext)(NULL, 1, &id, NULL, NULL, &status);
    if (!opencl_check(status, "clCreateContext", error))
        return false;
    opencl->kernel_queue =
        DYNAMIC(clCreateCommandQueue)(opencl->context, id, CL_QUEUE_PROFILING_ENABLE, &status);
    if (status == CL_SUCCESS)
        opencl->copy_queue = DYNAMIC(clCreateCommandQueue)(opencl->context, id, 0, &status);
    return opencl_check(status, "clCreateCommandQueue", error);
}

static void *create_buffer(struct compute *compute, size_t bytes, struct error *error)
{
    const struct opencl *opencl = (const struct opencl *)compute;
    cl_int status;
    cl_mem buffer =
        DYNAMIC(clCreateBuffer)(opencl->context, CL_MEM_READ_WRITE, bytes, NULL, &status);
    return opencl_check(status, "clCreateBuffer", error) ? buffer : NULL;
}

static void free_buffer(struct compute *compute, void *buffer)
{
    (void)compute;
    DYNAMIC(clReleaseMemObject)(buffer);
}

/* A blocking write may return once the data is copied aside, so the queue is finished too. */
static bool write_buffer(struct compute *compute, struct view to, const void *data, size_t bytes,
                         struct error *error)
{
    cl_command_queue queue = ((struct opencl *)compute)->copy_queue;
    return CL_CALL(clEnqueueWriteBuffer, queue, to.buffer->handle, CL_TRUE, to.offset, bytes, data,
                   0, NULL, NULL) &&
           CL_CALL(clFinish, queue);
}

static bool reserve_staging(struct opencl *opencl, size_t bytes, struct error *error)
{
    if (bytes <= opencl->staging_bytes)
        return true;
    drop_staging(opencl);
    cl_int status;
    opencl->staging =
        DYNAMIC(clCreateBuffer)(opencl->context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status);
    if (!opencl_check(status, "clCreateBuffer", error))
        return false;
    opencl->staged =
        DYNAMIC(clEnqueueMapBuffer)(opencl->copy_queue, opencl->staging, CL_TRUE,
                                    CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status);
    if (!opencl_check(status, "clEnqueueMapBuffer", error))
        return false;
    opencl->staging_bytes = bytes;
    return true;
}

static const void *read_buffer(struct compute *compute, struct view from, size_t bytes,
                               struct error *error)
{
    struct opencl *opencl = (struct opencl *)compute;
    const bool ok = reserve_staging(opencl, bytes, error) &&
                    CL_CALL(clEnqueueReadBuffer, opencl->copy_queue, from.buffer->handle, CL_TRUE,
                            from.offset, bytes, opencl->staged, 0, NULL, NULL);
    return ok ? opencl->staged : NULL;
}

static const struct adapter adapter = {
    .create_buffer = create_buffer,
    .free_buffer = free_buffer,
    .write = write_buffer,
    .read = read_buffer,
    .compose = opencl_compose,
    .build = opencl_build,
    .builds_in_parallel = true,
    .free_program = opencl_free_program,
    .prepare = opencl_prepare,
    .free_recording = opencl_free_recording,
    .submit = opencl_submit,
    .wait = opencl_wait,
    .close = close_device,
};

void *opencl_open(int driver, int device, const struct device_caps *caps, struct error *error)
{
    cl_device_id ids[DEVICES_MAX];
    int driver_count, count;
    if (!opencl_load_driver(driver, &driver_count, ids, &count, error))
        return NULL;
    if (device >= count) {
        error_set(error, ERROR_FAILED, "the driver no longer lists this device");
        return NULL;
    }
    struct opencl *opencl = allocate(1, sizeof *opencl, error);
    if (!opencl)
        return NULL;
    opencl->compute.adapter = &adapter;
    if (opencl_describe(ids[device], caps->subgroup_size, &opencl->compute.device, &opencl->device,
                        error) &&
        create_queues(opencl, error))
        return compute_start(&opencl->compute, caps);
    close_device(&opencl->compute);
    return NULL;
}

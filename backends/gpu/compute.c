/* Buffers that grow within a memory limit, and timed copies. */
#include "backends/gpu/adapter.h"
#include "support/basics.h"

enum {
    BUFFER_BYTES_MIN = 256
};

/* 0 is no limit, in either. */
static uint64_t capped(uint64_t limit, uint64_t cap)
{
    return limit > 0 && cap > 0 ? MIN(limit, cap) : MAX(limit, cap);
}

struct compute *compute_start(struct compute *compute, const struct device_caps *caps)
{
    struct device_info *device = &compute->device;
    /* The driver and the desktop need memory too. */
    device->memory_bytes = capped(device->memory_bytes / 4 * 3, caps->memory_bytes);
    device->max_buffer_bytes = capped(device->max_buffer_bytes, caps->buffer_bytes);
    device->max_work_groups = (uint32_t)capped(device->max_work_groups, caps->work_groups);
    device->max_loop_turns = (uint32_t)capped(device->max_loop_turns, caps->loop_turns);
    return compute;
}

void compute_close(void *device)
{
    struct compute *compute = device;
    programs_free(compute);
    compute->adapter->close(compute);
}

bool compute_reserve(struct compute *compute, struct compute_buffer *buffer, size_t bytes,
                     struct error *error)
{
    const struct device_info *device = &compute->device;
    bytes = MAX(bytes, BUFFER_BYTES_MIN);
    if (bytes <= buffer->bytes)
        return true;
    if (bytes > device->max_buffer_bytes)
        return fail_unsupported(error, "needs a buffer of %zu bytes; the device's limit is %zu",
                                bytes, (size_t)device->max_buffer_bytes);
    const size_t total = compute->allocated_bytes - buffer->bytes + bytes;
    if (total > device->memory_bytes)
        return fail_unsupported(error, "needs %zu bytes of device memory or more; the limit is %zu",
                                total, (size_t)device->memory_bytes);

    compute_release(compute, buffer);
    buffer->handle = compute->adapter->create_buffer(compute, bytes, error);
    if (!buffer->handle)
        return false;
    buffer->bytes = bytes;
    compute->allocated_bytes = total;
    return true;
}

void compute_release(struct compute *compute, struct compute_buffer *buffer)
{
    if (!buffer->handle)
        return;
    compute->adapter->free_buffer(compute, buffer->handle);
    compute->allocated_bytes -= buffer->bytes;
    compute->releases++;
    *buffer = (struct compute_buffer){0};
}

bool view_check(struct view view, size_t bytes, size_t alignment, struct error *error)
{
    const size_t size = view.buffer->bytes;
    if (view.offset >= size || bytes > size - view.offset)
        return fail(error, "%zu bytes at %zu lie outside a buffer of %zu", bytes, view.offset,
                    size);
    return (view.offset % alignment == 0 && bytes % 4 == 0) ||
           fail(error, "%zu bytes at %zu are not aligned", bytes, view.offset);
}

bool compute_write(struct compute *compute, struct view to, const void *data, size_t bytes,
                   struct error *error)
{
    const double start_s = now_s();
    const bool ok = view_check(to, bytes, 4, error) &&
                    (bytes == 0 || compute->adapter->write(compute, to, data, bytes, error));
    compute->transfer_s += now_s() - start_s;
    return ok;
}

const void *compute_read(struct compute *compute, struct view from, size_t bytes,
                         struct error *error)
{
    if (!view_check(from, bytes, 4, error))
        return NULL;
    const double start_s = now_s();
    const void *data = bytes > 0 ? compute->adapter->read(compute, from, bytes, error) : "";
    compute->transfer_s += now_s() - start_s;
    return data;
}

bool compute_upload(struct compute *compute, struct compute_buffer *buffer, const void *data,
                    size_t bytes, struct error *error)
{
    return compute_reserve(compute, buffer, bytes, error) &&
           compute_write(compute, (struct view){buffer, 0}, data, bytes, error);
}

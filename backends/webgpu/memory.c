/* Buffers, and copies to and from them. There is one queue, so a copy follows any submission. */
#include "backends/webgpu/webgpu.h"
#include "support/basics.h"

/* wgpu stages a write in memory of its own until it is done. */
static const size_t WRITE_BYTES_MAX = 16 << 20;

WGPUBuffer webgpu_allocate(struct webgpu *webgpu, size_t bytes, WGPUBufferUsage usage,
                           struct error *error)
{
    const WGPUBufferDescriptor wanted = {.usage = usage, .size = ROUND_UP(bytes, 4)};
    WGPUBuffer buffer = DYNAMIC(wgpuDeviceCreateBuffer)(webgpu->device, &wanted);
    if (webgpu_check(webgpu, error))
        return buffer;
    RELEASE(Buffer, buffer);
    return NULL;
}

void *webgpu_create_buffer(struct compute *compute, size_t bytes, struct error *error)
{
    return webgpu_allocate(
        (struct webgpu *)compute, bytes,
        WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst, error);
}

/* A recording's bind groups would otherwise keep its memory. */
void webgpu_free_buffer(struct compute *compute, void *buffer)
{
    (void)compute;
    DYNAMIC(wgpuBufferDestroy)(buffer);
    RELEASE(Buffer, buffer);
}

/* During a submission it does not wait, as the queue has its own copy of the data. */
bool webgpu_write(struct compute *compute, struct view to, const void *data, size_t bytes,
                  struct error *error)
{
    struct webgpu *webgpu = (struct webgpu *)compute;
    for (size_t done = 0; done < bytes; done += WRITE_BYTES_MAX) {
        DYNAMIC(wgpuQueueWriteBuffer)
        (webgpu->queue, to.buffer->handle, to.offset + done, (const char *)data + done,
         MIN(bytes - done, WRITE_BYTES_MAX));
        if (!webgpu_check(webgpu, error))
            return false;
        DYNAMIC(wgpuQueueSubmit)(webgpu->queue, 0, NULL);
        if (!webgpu->is_busy)
            DYNAMIC(wgpuDevicePoll)(webgpu->device, true, NULL);
    }
    return webgpu_check(webgpu, error);
}

bool webgpu_stage(struct webgpu *webgpu, WGPUCommandEncoder encoder, struct readable *to,
                  WGPUBuffer from, size_t offset, size_t bytes, struct error *error)
{
    if (to->is_mapped)
        DYNAMIC(wgpuBufferUnmap)(to->buffer);
    to->is_mapped = false;
    if (bytes > to->bytes) {
        RELEASE(Buffer, to->buffer);
        to->buffer = webgpu_allocate(webgpu, bytes,
                                     WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, error);
        to->bytes = to->buffer ? bytes : 0;
    }
    if (to->buffer)
        DYNAMIC(wgpuCommandEncoderCopyBufferToBuffer)(encoder, from, offset, to->buffer, 0, bytes);
    return to->buffer;
}

static void on_map(WGPUMapAsyncStatus status, WGPUStringView message, void *readable, void *unused)
{
    (void)message, (void)unused;
    ((struct readable *)readable)->is_mapped = status == WGPUMapAsyncStatus_Success;
}

const void *webgpu_fetch(struct webgpu *webgpu, struct readable *from, size_t bytes,
                         struct error *error)
{
    const WGPUBufferMapCallbackInfo answer = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_map, .userdata1 = from};
    DYNAMIC(wgpuBufferMapAsync)(from->buffer, WGPUMapMode_Read, 0, bytes, answer);
    DYNAMIC(wgpuDevicePoll)(webgpu->device, true, NULL);
    const bool ok = webgpu_check(webgpu, error) &&
                    (from->is_mapped || fail(error, "the device's answer cannot be read"));
    return ok ? DYNAMIC(wgpuBufferGetConstMappedRange)(from->buffer, 0, bytes) : NULL;
}

const void *webgpu_read(struct compute *compute, struct view from, size_t bytes,
                        struct error *error)
{
    struct webgpu *webgpu = (struct webgpu *)compute;
    WGPUCommandEncoder encoder = DYNAMIC(wgpuDeviceCreateCommandEncoder)(webgpu->device, NULL);
    if (!webgpu_stage(webgpu, encoder, &webgpu->staging, from.buffer->handle, from.offset, bytes,
                      error)) {
        RELEASE(CommandEncoder, encoder);
        return NULL;
    }
    return webgpu_send(webgpu, encoder, error)
               ? webgpu_fetch(webgpu, &webgpu->staging, bytes, error)
               : NULL;
}

/* Opening a device, and hearing of its errors. */
#include <ctype.h>
#include <stdlib.h>

#include "backends/gpu/identity.h"
#include "backends/webgpu/shader.h"
#include "backends/webgpu/webgpu.h"
#include "support/basics.h"
#include "support/memory.h"

/* wgpu's messages have many lines, and ours have one. */
static void note_trouble(struct webgpu *webgpu, const char *kind, WGPUStringView message)
{
    if (webgpu->trouble[0])
        return;
    char *next = webgpu->trouble + sprintf(webgpu->trouble, "%s: ", kind);
    const char *last = webgpu->trouble + sizeof webgpu->trouble - 1;
    for (size_t i = 0; message.data && i < message.length && message.data[i] && next < last; i++)
        if (!isspace((unsigned char)message.data[i]))
            *next++ = message.data[i];
        else if (next[-1] != ' ')
            *next++ = ' ';
    next[next[-1] == ' ' ? -1 : 0] = '\0';
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *webgpu, void *unused)
{
    (void)device, (void)unused;
    note_trouble(webgpu, type == WGPUErrorType_OutOfMemory ? "out of memory" : "WebGPU", message);
}

static void on_loss(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                    void *webgpu, void *unused)
{
    (void)device, (void)reason, (void)unused;
    note_trouble(webgpu, "the device was lost", message);
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *webgpu, void *unused)
{
    (void)unused;
    if (status == WGPURequestDeviceStatus_Success)
        ((struct webgpu *)webgpu)->device = device;
    else
        note_trouble(webgpu, "cannot open the device", message);
}

bool webgpu_check(struct webgpu *webgpu, struct error *error)
{
    const bool ok = !webgpu->trouble[0] || fail(error, "%s", webgpu->trouble);
    webgpu->trouble[0] = '\0';
    return ok;
}

/* wgpu-native aborts if it is handed faulty commands. */
bool webgpu_send(struct webgpu *webgpu, WGPUCommandEncoder encoder, struct error *error)
{
    WGPUCommandBuffer commands = DYNAMIC(wgpuCommandEncoderFinish)(encoder, NULL);
    const bool ok = webgpu_check(webgpu, error);
    if (ok)
        DYNAMIC(wgpuQueueSubmit)(webgpu->queue, 1, &commands);
    RELEASE(CommandBuffer, commands);
    RELEASE(CommandEncoder, encoder);
    return ok;
}

/* wgpu-native answers the request before it returns. */
static bool create_device(struct webgpu *webgpu, struct error *error)
{
    const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
    const bool has_timestamps = DYNAMIC(wgpuAdapterHasFeature)(webgpu->adapter, timestamps);
    WGPULimits limits = {0};
    DYNAMIC(wgpuAdapterGetLimits)(webgpu->adapter, &limits);
    const WGPUDeviceDescriptor wanted = {
        .requiredFeatureCount = has_timestamps,
        .requiredFeatures = &timestamps,
        .requiredLimits = &limits,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_loss,
                                   .userdata1 = webgpu},
        .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = webgpu}};
    const WGPURequestDeviceCallbackInfo answer = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_device, .userdata1 = webgpu};
    DYNAMIC(wgpuAdapterRequestDevice)(webgpu->adapter, &wanted, answer);
    if (!webgpu_check(webgpu, error))
        return false;
    webgpu->queue = DYNAMIC(wgpuDeviceGetQueue)(webgpu->device);
    if (!has_timestamps)
        return true;

    const WGPUQuerySetDescriptor pair = {.type = WGPUQueryType_Timestamp, .count = 2};
    webgpu->timestamps = DYNAMIC(wgpuDeviceCreateQuerySet)(webgpu->device, &pair);
    webgpu->resolved = webgpu_allocate(
        webgpu, TIMESTAMP_BYTES, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc, error);
    return webgpu->resolved;
}

static void close_device(struct compute *compute)
{
    struct webgpu *webgpu = (struct webgpu *)compute;
    RELEASE(Buffer, webgpu->staging.buffer);
    RELEASE(Buffer, webgpu->times.buffer);
    RELEASE(Buffer, webgpu->resolved);
    RELEASE(QuerySet, webgpu->timestamps);
    RELEASE(Queue, webgpu->queue);
    RELEASE(Device, webgpu->device);
    RELEASE(Adapter, webgpu->adapter);
    RELEASE(Instance, webgpu->instance);
    free(webgpu);
}

static const struct adapter adapter = {
    .create_buffer = webgpu_create_buffer,
    .free_buffer = webgpu_free_buffer,
    .write = webgpu_write,
    .read = webgpu_read,
    .compose = shader_compose,
    .build = webgpu_build,
    .free_program = webgpu_free_program,
    .prepare = webgpu_prepare,
    .free_recording = webgpu_free_recording,
    .submit = webgpu_submit,
    .wait = webgpu_wait,
    .close = close_device,
};

void *webgpu_open(int driver, int device, const struct device_caps *caps, struct error *error)
{
    struct webgpu *webgpu = allocate(1, sizeof *webgpu, error);
    if (!webgpu)
        return NULL;
    webgpu->compute.adapter = &adapter;
    if (webgpu_find(webgpu, driver, device, error) &&
        check_subgroup_size(&webgpu->compute.device, caps->subgroup_size, error) &&
        create_device(webgpu, error))
        return compute_start(&webgpu->compute, caps);
    close_device(&webgpu->compute);
    return NULL;
}

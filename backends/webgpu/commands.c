/* Recordings. WebGPU's command buffers serve once, so a recording keeps only what its commands
 * need, and each submission encodes them again. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "backends/webgpu/shader.h"
#include "backends/webgpu/webgpu.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    PARAMETER_STRIDE = 256, /* the most that a device may ask a uniform's offset to be aligned to */
    /* The device starts on the first commands while the later ones are encoded. */
    FIRST_PIECE = 16,
    PIECE_MAX = 256,
};

/* For one command. */
struct step {
    WGPUBindGroup group; /* NULL if that of the dispatch before it serves */
    WGPUBuffer spare;    /* a fill's words, or where a copy within one buffer stops on its way */
};

struct webgpu_recording {
    WGPUBuffer parameters;
    size_t count;
    struct step steps[];
};

void webgpu_free_recording(struct compute *compute, void *handle)
{
    (void)compute;
    struct webgpu_recording *prepared = handle;
    for (struct step *step = prepared->steps; step < prepared->steps + prepared->count; step++) {
        RELEASE(BindGroup, step->group);
        RELEASE(Buffer, step->spare);
    }
    RELEASE(Buffer, prepared->parameters);
    free(prepared);
}

static WGPUBindGroup create_group(const struct webgpu *webgpu,
                                  const struct compute_command *command, WGPUBuffer parameters)
{
    const struct webgpu_program *program = command->program->handle;
    const uint32_t count = command->view_count;
    WGPUBindGroupEntry entries[COMPUTE_BINDINGS_MAX + 1];
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (WGPUBindGroupEntry){.binding = program->bindings[i],
                                          .buffer = command->views[i].buffer->handle,
                                          .offset = command->views[i].offset,
                                          .size = WGPU_WHOLE_SIZE};
    entries[count] = (WGPUBindGroupEntry){
        .binding = PARAMETER_BINDING, .buffer = parameters, .size = COMPUTE_PARAMETER_BYTES};
    const WGPUBindGroupDescriptor group = {
        .layout = program->layout, .entryCount = count + 1, .entries = entries};
    return DYNAMIC(wgpuDeviceCreateBindGroup)(webgpu->device, &group);
}

/* Frees the data, which is NULL if it could not be allocated. */
static WGPUBuffer upload(struct webgpu *webgpu, void *data, size_t bytes, WGPUBufferUsage usage,
                         struct error *error)
{
    WGPUBuffer buffer =
        data ? webgpu_allocate(webgpu, bytes, usage | WGPUBufferUsage_CopyDst, error) : NULL;
    const struct view to = {&(struct compute_buffer){buffer, bytes}, 0};
    const bool ok = buffer && webgpu_write(&webgpu->compute, to, data, bytes, error);
    free(data);
    if (!ok)
        RELEASE(Buffer, buffer);
    return ok ? buffer : NULL;
}

static WGPUBuffer upload_parameters(struct webgpu *webgpu, const struct recording *recording,
                                    struct error *error)
{
    char *all = allocate(recording->count, PARAMETER_STRIDE, error);
    for (size_t i = 0; all && i < recording->count; i++)
        memcpy(all + i * PARAMETER_STRIDE, recording->commands[i].parameters,
               COMPUTE_PARAMETER_BYTES);
    return upload(webgpu, all, recording->count * PARAMETER_STRIDE, WGPUBufferUsage_Uniform, error);
}

/* WebGPU fills only with zeros, and copies only from one buffer to another. */
static bool prepare_spare(struct webgpu *webgpu, const struct compute_command *command,
                          struct step *step, struct error *error)
{
    const size_t bytes = command->bytes;
    if (command->kind == COMMAND_COPY && command->views[0].buffer == command->views[1].buffer)
        return (step->spare = webgpu_create_buffer(&webgpu->compute, bytes, error));
    if (command->kind != COMMAND_FILL || command->word == 0)
        return true;
    uint32_t *words = allocate(bytes, 1, error);
    for (size_t i = 0; words && i < bytes / sizeof *words; i++)
        words[i] = command->word;
    return (step->spare = upload(webgpu, words, bytes, WGPUBufferUsage_CopySrc, error));
}

bool webgpu_prepare(struct compute *compute, struct recording *recording, struct error *error)
{
    struct webgpu *webgpu = (struct webgpu *)compute;
    if (recording->handle)
        webgpu_free_recording(compute, recording->handle);
    struct webgpu_recording *prepared = recording->handle =
        allocate(1, sizeof *prepared + recording->count * sizeof *prepared->steps, error);
    if (!prepared || !(prepared->parameters = upload_parameters(webgpu, recording, error)))
        return false;
    prepared->count = recording->count;

    const struct compute_command *bound = NULL;
    for (size_t i = 0; i < recording->count; i++) {
        const struct compute_command *command = &recording->commands[i];
        if (!prepare_spare(webgpu, command, &prepared->steps[i], error))
            return false;
        if (command->kind == COMMAND_DISPATCH && !(bound && commands_bind_alike(bound, command))) {
            prepared->steps[i].group = create_group(webgpu, command, prepared->parameters);
            bound = command;
        }
    }
    return webgpu_check(webgpu, error);
}

struct encoding {
    WGPUCommandEncoder encoder;
    WGPUComputePassEncoder pass; /* open from one dispatch to the next */
    WGPUBindGroup group;
};

static void end_pass(struct encoding *encoding)
{
    if (encoding->pass)
        DYNAMIC(wgpuComputePassEncoderEnd)(encoding->pass);
    RELEASE(ComputePassEncoder, encoding->pass);
    encoding->pass = NULL;
}

/* Only a pass can take a timestamp, so this makes an empty one. */
static void encode_timestamp(const struct webgpu *webgpu, struct encoding *encoding, uint32_t index)
{
    const WGPUComputePassTimestampWrites writes = {webgpu->timestamps, index,
                                                   WGPU_QUERY_SET_INDEX_UNDEFINED};
    const WGPUComputePassDescriptor pass = {.timestampWrites = &writes};
    encoding->pass = DYNAMIC(wgpuCommandEncoderBeginComputePass)(encoding->encoder, &pass);
    end_pass(encoding);
}

static void encode_dispatch(struct encoding *encoding, const struct compute_command *command,
                            const struct step *step, uint32_t parameter_offset)
{
    const struct webgpu_program *program = command->program->handle;
    const bool binds_anew = !encoding->pass || step->group;
    if (!encoding->pass)
        encoding->pass = DYNAMIC(wgpuCommandEncoderBeginComputePass)(encoding->encoder, NULL);
    WGPUComputePassEncoder pass = encoding->pass;
    if (binds_anew)
        DYNAMIC(wgpuComputePassEncoderSetPipeline)(pass, program->pipeline);
    if (step->group)
        encoding->group = step->group;
    DYNAMIC(wgpuComputePassEncoderSetBindGroup)(pass, 0, encoding->group, 1, &parameter_offset);
    DYNAMIC(wgpuComputePassEncoderDispatchWorkgroups)(pass, command->work_groups, 1, 1);
}

static void encode_transfer(struct encoding *encoding, const struct compute_command *command,
                            WGPUBuffer spare)
{
    end_pass(encoding);
    WGPUCommandEncoder encoder = encoding->encoder;
    const WGPUProcCommandEncoderCopyBufferToBuffer copy =
        DYNAMIC(wgpuCommandEncoderCopyBufferToBuffer);
    const struct view to = command->views[0], from = command->views[1];
    const size_t bytes = command->bytes;
    if (command->kind == COMMAND_COPY)
        copy(encoder, from.buffer->handle, from.offset, spare ? spare : to.buffer->handle,
             spare ? 0 : to.offset, bytes);
    else if (!spare)
        DYNAMIC(wgpuCommandEncoderClearBuffer)(encoder, to.buffer->handle, to.offset, bytes);
    if (spare)
        copy(encoder, spare, 0, to.buffer->handle, to.offset, bytes);
}

static bool encode_ending(struct webgpu *webgpu, struct encoding *encoding, struct error *error)
{
    encode_timestamp(webgpu, encoding, 1);
    DYNAMIC(wgpuCommandEncoderResolveQuerySet)
    (encoding->encoder, webgpu->timestamps, 0, 2, webgpu->resolved, 0);
    return webgpu_stage(webgpu, encoding->encoder, &webgpu->times, webgpu->resolved, 0,
                        TIMESTAMP_BYTES, error);
}

bool webgpu_submit(struct compute *compute, const struct recording *recording, struct error *error)
{
    struct webgpu *webgpu = (struct webgpu *)compute;
    const struct webgpu_recording *prepared = recording->handle;
    struct encoding encoding = {0};
    for (size_t next = 0; next < recording->count;) {
        encoding.encoder = DYNAMIC(wgpuDeviceCreateCommandEncoder)(webgpu->device, NULL);
        if (next == 0 && webgpu->timestamps)
            encode_timestamp(webgpu, &encoding, 0);
        const size_t end = MIN(next + MIN(next + FIRST_PIECE, PIECE_MAX), recording->count);
        for (bool splits = false; next < end && !splits; next++) {
            const struct compute_command *command = &recording->commands[next];
            if (command->kind == COMMAND_DISPATCH)
                encode_dispatch(&encoding, command, &prepared->steps[next],
                                (uint32_t)(next * PARAMETER_STRIDE));
            else
                encode_transfer(&encoding, command, prepared->steps[next].spare);
            splits = command->splits;
        }
        end_pass(&encoding);
        if (next == recording->count && webgpu->timestamps &&
            !encode_ending(webgpu, &encoding, error)) {
            RELEASE(CommandEncoder, encoding.encoder);
            return false;
        }
        if (!webgpu_send(webgpu, encoding.encoder, error))
            return false;
    }
    return webgpu->is_busy = true;
}

bool webgpu_wait(struct compute *compute, double *device_s, struct error *error)
{
    struct webgpu *webgpu = (struct webgpu *)compute;
    webgpu->is_busy = false;
    *device_s = NAN;
    if (!webgpu->timestamps) {
        DYNAMIC(wgpuDevicePoll)(webgpu->device, true, NULL);
        return webgpu_check(webgpu, error);
    }
    const uint64_t *ticks = webgpu_fetch(webgpu, &webgpu->times, TIMESTAMP_BYTES, error);
    if (ticks && ticks[1] > ticks[0])
        *device_s = (double)(ticks[1] - ticks[0]) * 1e-9 *
                    DYNAMIC(wgpuQueueGetTimestampPeriod)(webgpu->queue);
    return ticks;
}

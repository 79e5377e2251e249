#include "tests/mocks/null_gpu.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/message.h"

struct null_gpu null_gpu;

static bool note(const char *letter, struct error *error)
{
    bool ok;
#pragma omp critical
    {
        message_append(null_gpu.log, sizeof null_gpu.log, "", "%s", letter);
        ok = ++null_gpu.calls != null_gpu.failing_call;
    }
    return ok || fail(error, "the null device failed");
}

/* Not zeroed, as a device's memory is not. */
static void *make_handle(size_t bytes)
{
    void *handle = malloc(bytes);
    null_gpu.handles += handle != NULL;
    return handle ? memset(handle, 0x11, bytes) : NULL;
}

static void free_handle(struct compute *compute, void *handle)
{
    (void)compute;
    null_gpu.handles--;
    free(handle);
}

static void *create_buffer(struct compute *compute, size_t bytes, struct error *error)
{
    null_gpu.peak_bytes = MAX(null_gpu.peak_bytes, compute->allocated_bytes + bytes);
    return note("", error) ? make_handle(bytes) : NULL;
}

static bool write_buffer(struct compute *compute, struct view to, const void *data, size_t bytes,
                         struct error *error)
{
    (void)compute;
    return note("W", error) && memcpy(null_gpu_memory(to), data, bytes);
}

static const void *read_buffer(struct compute *compute, struct view from, size_t bytes,
                               struct error *error)
{
    (void)compute, (void)bytes;
    return note("R", error) ? null_gpu_memory(from) : NULL;
}

static bool compose(const struct compute *compute, struct compute_program *program,
                    struct error *error)
{
    (void)compute, (void)program, (void)error;
    return true;
}

static bool build(struct compute *compute, struct compute_program *program, struct error *error)
{
    (void)compute;
    if (null_gpu.program_work_group)
        program->max_work_group = null_gpu.program_work_group;
    if (null_gpu.failing_source && strstr(program->spec.source, null_gpu.failing_source))
        return fail(error, "the null device cannot build this");
    program->handle = make_handle(1);
    return note("B", error);
}

static bool prepare(struct compute *compute, struct recording *recording, struct error *error)
{
    (void)compute;
    if (!recording->handle)
        recording->handle = make_handle(1);
    return note("P", error);
}

static bool submit(struct compute *compute, const struct recording *recording, struct error *error)
{
    (void)compute;
    for (size_t i = 0; i < recording->count; i++) {
        const struct compute_command *command = &recording->commands[i];
        uint32_t *to = null_gpu_memory(command->views[0]);
        null_gpu.fills += command->kind == COMMAND_FILL;
        null_gpu.dispatches += command->kind == COMMAND_DISPATCH;
        for (size_t word = 0; command->kind == COMMAND_FILL && word < command->bytes / 4; word++)
            to[word] = command->word;
        if (command->kind == COMMAND_COPY)
            memcpy(to, null_gpu_memory(command->views[1]), command->bytes);
        if (command->kind == COMMAND_DISPATCH && null_gpu.on_dispatch)
            null_gpu.on_dispatch(command);
    }
    return note("S", error);
}

static bool await(struct compute *compute, double *device_s, struct error *error)
{
    (void)compute;
    *device_s = 1;
    return note("A", error);
}

static void close_device(struct compute *compute)
{
    free_handle(compute, compute);
}

static void *open_device(int driver, int device, const struct device_caps *caps,
                         struct error *error)
{
    (void)driver, (void)device, (void)error;
    static const struct adapter adapter = {create_buffer,
                                           free_handle,
                                           write_buffer,
                                           read_buffer,
                                           compose,
                                           build,
                                           free_handle,
                                           prepare,
                                           free_handle,
                                           submit,
                                           await,
                                           close_device,
                                           .builds_in_parallel = true};
    struct compute *compute = make_handle(sizeof *compute);
    if (!compute)
        return NULL;
    *compute = (struct compute){&adapter, .device = {.name = "Null GPU",
                                                     .max_work_group = 256,
                                                     .memory_bytes = 1 << 30,
                                                     .max_buffer_bytes = 1 << 28,
                                                     .local_memory_bytes = 48 << 10,
                                                     .features = FEATURE_INT16,
                                                     .shuffle_width = null_gpu.shuffle_width,
                                                     .resident_lanes = 4096,
                                                     .max_work_groups = 65535}};
    return compute_start(compute, caps);
}

const struct backend null_gpu_backend = {"null", FAMILY_GPU, .open = open_device,
                                         .close = compute_close};

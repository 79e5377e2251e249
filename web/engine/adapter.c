/* compute.h on a browser's WebGPU. A handle is a number that gpu.js has given out. */
#include <math.h>

#include "backends/gpu/adapter.h"
#include "backends/webgpu/browser.h"
#include "support/memory.h"
#include "web/engine/engine.h"

IMPORT(create_buffer) void *gpu_create_buffer(size_t bytes);
IMPORT(release) void gpu_release(void *handle);
IMPORT(write) void gpu_write(void *buffer, size_t offset, const void *data, size_t bytes);
AWAITED(read) void gpu_read(void *buffer, size_t offset, void *data, size_t bytes);
AWAITED(build) void *gpu_build(const char *name); /* NULL if the page has no such program */
IMPORT(create_recording) void *gpu_create_recording(size_t commands);
/* `views` are pairs of a handle and an offset. */
IMPORT(record_dispatch)
void gpu_record_dispatch(void *recording, void *program, uint32_t work_groups,
                         const uintptr_t *views, const void *parameters);
IMPORT(record_fill)
void gpu_record_fill(void *recording, const uintptr_t *views, uint32_t word, size_t bytes);
IMPORT(record_copy) void gpu_record_copy(void *recording, const uintptr_t *views, size_t bytes);
IMPORT(record_split) void gpu_record_split(void *recording);
IMPORT(submit) void gpu_submit(void *recording);
AWAITED(finish) void gpu_finish(void);

struct browser {
    struct compute compute;
    bool is_busy;
    char *staging;
    size_t staging_bytes;
};

static void *create_buffer(struct compute *compute, size_t bytes, struct error *error)
{
    (void)compute, (void)error;
    return gpu_create_buffer(ROUND_UP(bytes, 4));
}

static void release(struct compute *compute, void *handle)
{
    (void)compute;
    gpu_release(handle);
}

static bool write_buffer(struct compute *compute, struct view to, const void *data, size_t bytes,
                         struct error *error)
{
    (void)error;
    gpu_write(to.buffer->handle, to.offset, data, bytes);
    return ((struct browser *)compute)->is_busy = true;
}

static const void *read_buffer(struct compute *compute, struct view from, size_t bytes,
                               struct error *error)
{
    struct browser *browser = (struct browser *)compute;
    if (!reserve(&browser->staging, &browser->staging_bytes, bytes, 1, error))
        return NULL;
    gpu_read(from.buffer->handle, from.offset, browser->staging, bytes);
    browser->is_busy = false;
    return browser->staging;
}

/* The page holds the code. */
static bool compose(const struct compute *compute, struct compute_program *program,
                    struct error *error)
{
    (void)compute, (void)program, (void)error;
    return true;
}

static bool build(struct compute *compute, struct compute_program *program, struct error *error)
{
    (void)compute;
    char name[PROGRAM_NAME_SIZE];
    browser_name_program(&program->spec, name);
    return (program->handle = gpu_build(name)) ||
           fail_unsupported(
               error, "within this device's limits it needs a program that the page lacks: %s",
               name);
}

static bool prepare(struct compute *compute, struct recording *recording, struct error *error)
{
    (void)error;
    if (recording->handle)
        gpu_release(recording->handle);
    void *handle = recording->handle = gpu_create_recording(recording->count);
    for (const struct compute_command *command = recording->commands;
         command < recording->commands + recording->count; command++) {
        uintptr_t views[2 * COMPUTE_BINDINGS_MAX] = {0};
        for (size_t i = 0; i < command->view_count; i++) {
            views[2 * i] = (uintptr_t)command->views[i].buffer->handle;
            views[2 * i + 1] = command->views[i].offset;
        }
        if (command->kind == COMMAND_DISPATCH)
            gpu_record_dispatch(handle, command->program->handle, command->work_groups, views,
                                command->parameters);
        else if (command->kind == COMMAND_FILL)
            gpu_record_fill(handle, views, command->word, command->bytes);
        else
            gpu_record_copy(handle, views, command->bytes);
        if (command->splits)
            gpu_record_split(handle);
    }
    return ((struct browser *)compute)->is_busy = true;
}

static bool submit(struct compute *compute, const struct recording *recording, struct error *error)
{
    (void)error;
    gpu_submit(recording->handle);
    return ((struct browser *)compute)->is_busy = true;
}

/* Each wait is a round trip through the browser. The queue keeps its order, so the wait is left to
 * the next read, or to `browser_finish`. */
static bool await(struct compute *compute, double *device_s, struct error *error)
{
    (void)compute, (void)error;
    *device_s = NAN;
    return true;
}

void browser_finish(struct compute *compute)
{
    struct browser *browser = (struct browser *)compute;
    if (browser->is_busy)
        gpu_finish();
    browser->is_busy = false;
}

struct compute *browser_open(uint32_t work_group, uint32_t local_bytes, double buffer_bytes,
                             struct error *error)
{
    static const struct adapter adapter = {create_buffer, release, write_buffer, read_buffer,
                                           compose,       build,   release,      prepare,
                                           release,       submit,  .wait = await};
    struct browser *browser = allocate(1, sizeof *browser, error);
    if (!browser)
        return NULL;
    for (int kind = 0; kind < BROWSER_KINDS; kind++) {
        const struct device_info device = browser_describe(kind);
        browser->compute = (struct compute){&adapter, .device = device};
        if (device.local_memory_bytes + DIALECT_LOCAL_BYTES <= local_bytes &&
            (uint32_t)device.max_work_group <= work_group)
            return compute_start(&browser->compute,
                                 &(struct device_caps){.buffer_bytes = (uint64_t)buffer_bytes});
    }
    error_set(error, ERROR_UNSUPPORTED,
              "the device's limits, work-groups of %u and %u bytes of local memory, are below "
              "WebGPU's usual ones",
              work_group, local_bytes);
    return NULL;
}

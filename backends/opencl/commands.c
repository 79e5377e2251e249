/* Submitting and timing recordings. OpenCL has no recorded form, so each submission enqueues every
 * command again; preparing makes only the sub-buffers for bindings with an offset. */
#include <math.h>
#include <stdlib.h>

#include "backends/opencl/opencl.h"
#include "support/memory.h"

struct sub_buffers {
    struct sub_buffer {
        struct view view;
        cl_mem memory;
    } * items;
    size_t count, capacity;
};

/* NULL if it needs a sub-buffer that has not been made. */
static cl_mem memory_of(const struct sub_buffers *made, struct view view)
{
    if (view.offset == 0)
        return view.buffer->handle;
    for (size_t i = made->count; i-- > 0;)
        if (made->items[i].view.buffer == view.buffer && made->items[i].view.offset == view.offset)
            return made->items[i].memory;
    return NULL;
}

static bool add_sub_buffer(struct sub_buffers *made, struct view view, struct error *error)
{
    if (!reserve(&made->items, &made->capacity, made->count + 1, sizeof *made->items, error))
        return false;
    const cl_buffer_region region = {view.offset, view.buffer->bytes - view.offset};
    cl_int status;
    cl_mem memory = DYNAMIC(clCreateSubBuffer)(view.buffer->handle, CL_MEM_READ_WRITE,
                                               CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    if (!opencl_check(status, "clCreateSubBuffer", error))
        return false;
    made->items[made->count++] = (struct sub_buffer){view, memory};
    return true;
}

static void drop_sub_buffers(struct sub_buffers *made)
{
    while (made->count > 0)
        DYNAMIC(clReleaseMemObject)(made->items[--made->count].memory);
}

bool opencl_prepare(struct compute *compute, struct recording *recording, struct error *error)
{
    (void)compute;
    if (!recording->handle && !(recording->handle = allocate(1, sizeof(struct sub_buffers), error)))
        return false;
    struct sub_buffers *made = recording->handle;
    drop_sub_buffers(made);
    for (size_t i = 0; i < recording->count; i++) {
        const struct compute_command *command = &recording->commands[i];
        for (uint32_t k = 0; command->kind == COMMAND_DISPATCH && k < command->view_count; k++)
            if (!memory_of(made, command->views[k]) &&
                !add_sub_buffer(made, command->views[k], error))
                return false;
    }
    return true;
}

void opencl_free_recording(struct compute *compute, void *handle)
{
    (void)compute;
    struct sub_buffers *made = handle;
    drop_sub_buffers(made);
    free(made->items);
    free(made);
}

static bool bind_buffers(const struct sub_buffers *made, const struct compute_command *command,
                         struct error *error)
{
    for (cl_uint i = 0; i < command->view_count; i++) {
        cl_mem memory = memory_of(made, command->views[i]);
        if (!CL_CALL(clSetKernelArg, command->program->handle, i, sizeof(cl_mem), &memory))
            return false;
    }
    return true;
}

static bool enqueue(cl_command_queue queue, const struct compute_command *command, cl_event *event,
                    struct error *error)
{
    const struct view to = command->views[0], from = command->views[1];
    if (command->kind == COMMAND_FILL)
        return CL_CALL(clEnqueueFillBuffer, queue, to.buffer->handle, &command->word,
                       sizeof command->word, to.offset, command->bytes, 0, NULL, event);
    if (command->kind == COMMAND_COPY)
        return CL_CALL(clEnqueueCopyBuffer, queue, from.buffer->handle, to.buffer->handle,
                       from.offset, to.offset, command->bytes, 0, NULL, event);

    const struct compute_program *program = command->program;
    const size_t local = program->spec.work_group, global = local * command->work_groups;
    return CL_CALL(clSetKernelArg, program->handle, command->view_count,
                   program->spec.parameter_bytes, command->parameters) &&
           CL_CALL(clEnqueueNDRangeKernel, queue, program->handle, 1, NULL, &global, &local, 0,
                   NULL, event);
}

bool opencl_submit(struct compute *compute, const struct recording *recording, struct error *error)
{
    struct opencl *opencl = (struct opencl *)compute;
    for (size_t i = 0; i < recording->count; i++) {
        const struct compute_command *command = &recording->commands[i];
        const bool is_last = i + 1 == recording->count;
        const bool binds = command->kind == COMMAND_DISPATCH &&
                           (i == 0 || !commands_bind_alike(command, command - 1));
        cl_event *event = i == 0 ? &opencl->first_event : is_last ? &opencl->last_event : NULL;
        if ((binds && !bind_buffers(recording->handle, command, error)) ||
            !enqueue(opencl->kernel_queue, command, event, error) ||
            ((command->splits || is_last) && !CL_CALL(clFlush, opencl->kernel_queue)))
            return false;
    }
    return true;
}

void opencl_drop_events(struct opencl *opencl)
{
    if (opencl->first_event)
        DYNAMIC(clReleaseEvent)(opencl->first_event);
    if (opencl->last_event)
        DYNAMIC(clReleaseEvent)(opencl->last_event);
    opencl->first_event = opencl->last_event = NULL;
}

static double event_span_s(cl_event first, cl_event last)
{
    cl_ulong start_ns = 0, end_ns = 0;
    DYNAMIC(clGetEventProfilingInfo)
    (first, CL_PROFILING_COMMAND_START, sizeof start_ns, &start_ns, NULL);
    DYNAMIC(clGetEventProfilingInfo)(last, CL_PROFILING_COMMAND_END, sizeof end_ns, &end_ns, NULL);
    return start_ns > 0 && end_ns > start_ns ? 1e-9 * (double)(end_ns - start_ns) : NAN;
}

bool opencl_wait(struct compute *compute, double *device_s, struct error *error)
{
    struct opencl *opencl = (struct opencl *)compute;
    cl_event last = opencl->last_event ? opencl->last_event : opencl->first_event;
    const bool ok = CL_CALL(clWaitForEvents, 1, &last);
    if (ok)
        *device_s = event_span_s(opencl->first_event, last);
    opencl_drop_events(opencl);
    return ok;
}

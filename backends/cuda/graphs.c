/* A recording is a graph, captured from a stream. Splits mean nothing here, since the watchdogs of
 * these drivers time each dispatch alone. */
#include "backends/cuda/cuda.h"

static bool launch(const struct cuda *cuda, const struct compute_command *command,
                   struct error *error)
{
    void *addresses[COMPUTE_BINDINGS_MAX], *arguments[COMPUTE_BINDINGS_MAX + 1];
    for (uint32_t i = 0; i < command->view_count; i++) {
        addresses[i] = cuda_address(command->views[i]);
        arguments[i] = (void *)&addresses[i];
    }
    arguments[command->view_count] = (void *)command->parameters;
    const struct cuda_program *built = command->program->handle;
    return CUDA_CALL(launch, built->function, command->work_groups, 1, 1,
                     command->program->spec.work_group, 1, 1, 0, cuda->kernel_stream, arguments,
                     NULL);
}

static bool enqueue(const struct cuda *cuda, const struct compute_command *command,
                    struct error *error)
{
    if (command->kind == COMMAND_DISPATCH)
        return launch(cuda, command, error);
    void *to = cuda_address(command->views[0]);
    if (command->kind == COMMAND_FILL)
        return CUDA_CALL(fill, to, command->word, command->bytes / sizeof command->word,
                         cuda->kernel_stream);
    return CUDA_CALL(copy, to, cuda_address(command->views[1]), command->bytes,
                     cuda->kernel_stream);
}

/* The capture is ended after a failure too, or the stream would stay in it. */
static bool capture(const struct cuda *cuda, const struct recording *recording, void **graph,
                    struct error *error)
{
    if (!CUDA_CALL(begin_capture, cuda->kernel_stream, CAPTURE_THREAD_LOCAL))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < recording->count; i++)
        ok = enqueue(cuda, &recording->commands[i], error);
    const int status = cuda->runtime.end_capture(cuda->kernel_stream, graph);
    return ok && runtime_check(&cuda->runtime, status, "end_capture", error);
}

bool cuda_prepare(struct compute *compute, struct recording *recording, struct error *error)
{
    const struct cuda *cuda = (const struct cuda *)compute;
    if (recording->handle)
        cuda_free_recording(compute, recording->handle);
    recording->handle = NULL;

    void *graph = NULL;
    const bool ok = capture(cuda, recording, &graph, error) &&
                    CUDA_CALL(instantiate, &recording->handle, graph, 0) &&
                    CUDA_CALL(upload_instance, recording->handle, cuda->kernel_stream);
    if (graph)
        cuda->runtime.destroy_graph(graph);
    return ok;
}

void cuda_free_recording(struct compute *compute, void *handle)
{
    ((struct cuda *)compute)->runtime.destroy_instance(handle);
}

bool cuda_submit(struct compute *compute, const struct recording *recording, struct error *error)
{
    const struct cuda *cuda = (const struct cuda *)compute;
    return CUDA_CALL(record_event, cuda->start_event, cuda->kernel_stream) &&
           CUDA_CALL(launch_instance, recording->handle, cuda->kernel_stream) &&
           CUDA_CALL(record_event, cuda->end_event, cuda->kernel_stream);
}

bool cuda_wait(struct compute *compute, double *device_s, struct error *error)
{
    const struct cuda *cuda = (const struct cuda *)compute;
    float elapsed_ms;
    if (!CUDA_CALL(finish_stream, cuda->kernel_stream) ||
        !CUDA_CALL(time_events, &elapsed_ms, cuda->start_event, cuda->end_event))
        return false;
    *device_s = elapsed_ms / 1e3;
    return true;
}

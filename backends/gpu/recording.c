/* Recording commands, checking them, and submitting them through the adapter. */
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/adapter.h"
#include "support/memory.h"

static void add(struct recording *recording, const struct compute_command *command)
{
    struct error ignored;
    recording->is_prepared = false;
    if (reserve(&recording->commands, &recording->capacity, recording->count + 1, sizeof *command,
                &ignored))
        recording->commands[recording->count++] = *command;
    else
        recording->is_out_of_memory = true;
}

void recording_dispatch(struct recording *recording, const struct compute_program *program,
                        uint32_t work_groups, const struct view *bindings, const void *parameters)
{
    struct compute_command command = {COMMAND_DISPATCH, .view_count = program->spec.buffer_count,
                                      .program = program, .work_groups = work_groups};
    memcpy(command.views, bindings, command.view_count * sizeof *bindings);
    memcpy(command.parameters, parameters, program->spec.parameter_bytes);
    if (work_groups > 0)
        add(recording, &command);
}

void recording_fill(struct recording *recording, struct view to, uint32_t word, size_t bytes)
{
    if (bytes > 0)
        add(recording, &(struct compute_command){COMMAND_FILL, .views = {to}, .view_count = 1,
                                                 .bytes = bytes, .word = word});
}

void recording_copy(struct recording *recording, struct view to, struct view from, size_t bytes)
{
    if (bytes > 0)
        add(recording, &(struct compute_command){COMMAND_COPY, .views = {to, from}, .view_count = 2,
                                                 .bytes = bytes});
}

void recording_split(struct recording *recording)
{
    recording->is_prepared = false;
    if (recording->count > 0)
        recording->commands[recording->count - 1].splits = true;
}

void recording_clear(struct recording *recording)
{
    recording->count = 0;
    recording->is_prepared = recording->is_out_of_memory = false;
}

void recording_free(struct compute *compute, struct recording *recording)
{
    if (recording->handle)
        compute->adapter->free_recording(compute, recording->handle);
    free(recording->commands);
    *recording = (struct recording){0};
}

bool commands_bind_alike(const struct compute_command *a, const struct compute_command *b)
{
    return a->program == b->program &&
           memcmp(a->views, b->views, a->view_count * sizeof *a->views) == 0;
}

/* Drivers answer these mistakes with anything from an error to a wrong result. */
static bool check_command(const struct compute *compute, const struct compute_command *command,
                          struct error *error)
{
    const struct view *views = command->views;
    const size_t alignment = command->kind == COMMAND_DISPATCH ? COMPUTE_BINDING_ALIGNMENT : 4;
    for (uint32_t i = 0; i < command->view_count; i++)
        if (!view_check(views[i], command->bytes, alignment, error))
            return false;
    if (command->kind == COMMAND_COPY && views[0].buffer == views[1].buffer &&
        views[0].offset < views[1].offset + command->bytes &&
        views[1].offset < views[0].offset + command->bytes)
        return fail(error, "a copy overlaps itself");
    return command->work_groups <= compute->device.max_work_groups ||
           fail_unsupported(error, "needs %u work-groups in one dispatch; the device's limit is %u",
                            command->work_groups, compute->device.max_work_groups);
}

bool compute_prepare(struct compute *compute, struct recording *recording, struct error *error)
{
    /* A released buffer may have been one of this recording's. */
    if (recording->is_prepared && recording->releases == compute->releases)
        return true;
    if (recording->is_out_of_memory || recording->count == 0)
        return fail(error, recording->is_out_of_memory ? "out of memory" : "nothing was recorded");
    for (size_t i = 0; i < recording->count; i++)
        if (!check_command(compute, &recording->commands[i], error))
            return false;
    recording->releases = compute->releases;
    return recording->is_prepared = dump_dispatches(compute, recording, error) &&
                                    compute->adapter->prepare(compute, recording, error);
}

bool compute_submit(struct compute *compute, struct recording *recording, struct error *error)
{
    return compute_prepare(compute, recording, error) &&

           compute->adapter->submit(compute, recording, error);
}

bool compute_wait(struct compute *compute, double *device_s, struct error *error)
{
    return compute->adapter->wait(compute, device_s, error);
}

bool compute_run(struct compute *compute, struct recording *recording, double *device_s,
                 struct error *error)
{
    return compute_submit(compute, recording, error) && compute_wait(compute, device_s, error);
}

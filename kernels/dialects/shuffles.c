#include "kernels/dialects/shuffles.h"

/* Two sub-groups must each rotate as one ring. */
static bool try_rotation(struct shuffle_check *check, struct compute *compute,
                         const struct compute_program *program, struct error *error)
{
    const uint32_t count = program->spec.work_group, width = count / 2;
    const size_t bytes = count * sizeof count;
    struct compute_buffer buffer = {0};
    const struct view view = {&buffer, 0};
    struct recording recording = {0};
    recording_fill(&recording, view, 0, bytes);
    recording_dispatch(&recording, program, 1, &view, &count);

    double device_s;
    const uint32_t *taken = compute_reserve(compute, &buffer, bytes, error) &&
                                    compute_run(compute, &recording, &device_s, error)
                                ? compute_read(compute, view, bytes, error)
                                : NULL;
    for (uint32_t i = 0; taken && i < count; i++)
        if (taken[i] - 1 != i - i % width + (i - 1) % width)
            check->trouble = "the driver's sub-group shuffles gave wrong values";
    recording_free(compute, &recording);
    compute_release(compute, &buffer);
    return taken;
}

bool shuffles_check(struct shuffle_check *check, struct compute *compute, struct error *error)
{
    if (check->is_done || compute->device.is_stand_in)
        return true;
    const uint32_t width = compute->device.shuffle_width;
    const struct program_spec spec = {
        "kernels/dialects/rotation", .shuffles = true,
        .work_group = 2 * width,     .constants = {{"RING", (int32_t)width}},
        .buffer_count = 1,           .parameter_bytes = sizeof width};
    const struct compute_program *program = width ? compute_build(compute, &spec, error) : NULL;
    if (width == 0)
        check->trouble = "the driver offers no sub-group shuffles";
    else if (!program)
        check->trouble =
            error->kind == ERROR_UNSUPPORTED
                ? "the driver cannot run a program with sub-groups of the size that it reports"
                : "the driver cannot compile a program that shuffles";
    else if (!try_rotation(check, compute, program, error))
        return false;
    if (check->trouble)
        compute->device.shuffle_width = 0;
    return check->is_done = true;
}

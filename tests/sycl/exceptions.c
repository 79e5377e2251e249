/* What the real runtime throws must come back as a status and a reason, and spoil nothing. */
#include <string.h>

#include "backends/gpu/adapter.h"
#include "tests/support/devices.h"
#include "tests/support/test.h"

static struct compute *compute_of(void **state)
{
    return ((struct test_device *)*state)->handle;
}

static void assert_error(const struct error *error, enum error_kind kind, const char *cause)
{
    if (!strstr(error->message, cause) || strchr(error->message, '\n'))
        fail_msg("\"%s\" is not one line that says \"%s\"", error->message, cause);
    assert_int_equal(error->kind, kind);
}

/* Multiplies a zeroed word and adds 7, in one work-group of that size. */
static bool run_affine(struct compute *compute, uint32_t work_group, struct error *error)
{
    const uint32_t parameters[] = {1, 7};
    const struct program_spec spec = {"tests/support/gpu/affine", .work_group = 1,
                                      .constants = {{"FACTOR", 0}}, .buffer_count = 2,
                                      .parameter_bytes = sizeof parameters};
    struct compute_program program = {.spec = spec};
    struct compute_buffer to = {0}, from = {0};
    struct recording recording = {0};
    program.spec.work_group = work_group;
    /* Past compute_build(), which would refuse the size before the runtime saw it. */
    assert_ok(compute->adapter->build(compute, &program, error) &&
                  compute_reserve(compute, &to, 4, error) &&
                  compute_reserve(compute, &from, 4, error),
              *error);
    recording_fill(&recording, (struct view){&to, 0}, 0, 4);
    recording_dispatch(&recording, &program, 1, (struct view[]){{&to, 0}, {&from, 0}}, parameters);
    double device_s;
    const uint32_t *word = compute_run(compute, &recording, &device_s, error)
                               ? compute_read(compute, (struct view){&to, 0}, 4, error)
                               : NULL;
    assert_true(!word || *word == 7);
    recording_free(compute, &recording);
    compute_release(compute, &to);
    compute_release(compute, &from);
    compute->adapter->free_program(compute, program.handle);
    return word;
}

static void a_refused_dispatch_is_unsupported_and_the_device_goes_on(void **state)
{
    struct compute *compute = compute_of(state);
    struct error error;
    assert_false(run_affine(compute, 2 * (uint32_t)compute->device.max_work_group, &error));
    assert_error(&error, ERROR_UNSUPPORTED, "SYCL cannot submit its commands: ");
    assert_ok(run_affine(compute, 1, &error), error);
}

static void a_failed_allocation_is_a_failure(void **state)
{
    struct compute *compute = compute_of(state);
    struct error error;
    assert_null(compute->adapter->create_buffer(compute, SIZE_MAX / 4, &error));
    assert_error(&error, ERROR_FAILED, "SYCL cannot allocate a buffer: ");
}

static void programs_that_cannot_run_are_refused_by_name(void **state)
{
    struct compute *compute = compute_of(state);
    struct error error;
    struct program_spec spec = {"tests/support/gpu/affine", .shuffles = true, .work_group = 64};
    assert_null(compute_build(compute, &spec, &error));
    assert_error(&error, ERROR_UNSUPPORTED, "gpu/affine: the plug-in lacks it");

    spec = (struct program_spec){"kernels/smith_waterman/gpu/search-int32", .work_group = 64,
                                 .constants = {{"LANES", 64}, {"ROWS", 2}, {"LETTERS", 1 << 14}}};
    assert_null(compute_build(compute, &spec, &error));
    assert_error(&error, ERROR_UNSUPPORTED, "bytes of local memory; the device's limit is");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_dispatch_is_unsupported_and_the_device_goes_on),
        cmocka_unit_test(a_failed_allocation_is_a_failure),
        cmocka_unit_test(programs_that_cannot_run_are_refused_by_name),
    };
    return run_on_backends(tests, sizeof tests / sizeof *tests, 3,
                           (char *[]){argv[0], argc > 1 ? argv[1] : "*", "sycl"});
}

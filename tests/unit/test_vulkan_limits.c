/* A limit that lavapipe does not have, but the smallest devices do. */
#include <stdlib.h>

#include "backends/vulkan/vulkan.h"
#include "kernels/smith_waterman/gpu/programs.h"
#include "tests/support/test.h"

static void too_few_storage_buffers_are_named(void **state)
{
    (void)state;
    struct error error = {.message = ""};
    struct compute *compute = NULL;
    for (int driver = 0; !compute && driver < DEVICES_MAX; driver++)
        compute = vulkan_open_compiler(driver, 0, 0, &error);
    assert_ok(compute, error);
    ((struct vulkan *)compute)->details.max_bindings = 4;

    const struct shape shape = {&portable_kernel, .work_group = 8, .lanes = 4, .rows = 2};
    const struct program_spec spec = search_program(&shape, 5, &(struct scoring){0}, false);
    assert_null(compute_build(compute, &spec, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    assert_string_equal(error.message, "needs 7 storage buffers; the device's limit is 4");
    compute_close(compute);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(too_few_storage_buffers_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

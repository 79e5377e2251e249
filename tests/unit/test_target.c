/* What `auto` means on a target. */
#include "harness/devices/axes.h"
#include "harness/devices/target.h"
#include "tests/support/test.h"

static const struct kernel_list kernels = {
    {{"absent", .unavailable = "it needs a feature", .choices = {{32}, {4}, {8}, {1}}},
     {.name = "plain"},
     {"grouped", .choices[TUNABLE_WORK_GROUP] = {32}},
     {"portable", .choices = {[TUNABLE_WORK_GROUP] = {32}, [TUNABLE_LANES] = {4}}}},
    4};

static const char *auto_under(struct axes axes)
{
    static struct target target;
    target = (struct target){.kernels = kernels, .given_tunables = axes_given(&axes)};
    return target_kernel(&target, "auto")->name;
}

static void auto_is_the_best_kernel_that_has_the_given_tunables(void **state)
{
    (void)state;
    const struct text_list none = {0}, one = {{"64"}, 1}, all = {{"all"}, 1};
    assert_string_equal(auto_under((struct axes){{none}}), "plain");
    assert_string_equal(auto_under((struct axes){{one}}), "grouped");
    assert_string_equal(auto_under((struct axes){{none, all}}), "portable");
    assert_string_equal(auto_under((struct axes){{one, one}}), "portable");
}

static void a_tunable_that_no_available_kernel_has_changes_nothing(void **state)
{
    (void)state;
    const struct text_list none = {0}, one = {{"64"}, 1};
    assert_string_equal(auto_under((struct axes){{none, none, one}}), "plain");
    assert_string_equal(auto_under((struct axes){{one, none, none, one}}), "grouped");
}

static void leaving_a_tunable_to_the_solver_does_not_give_it(void **state)
{
    (void)state;
    const struct text_list left = {{"AUTO"}, 1}, compared = {{"auto", "64"}, 2};
    assert_string_equal(auto_under((struct axes){{left}}), "plain");
    assert_string_equal(auto_under((struct axes){{compared}}), "grouped");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_is_the_best_kernel_that_has_the_given_tunables),
        cmocka_unit_test(a_tunable_that_no_available_kernel_has_changes_nothing),
        cmocka_unit_test(leaving_a_tunable_to_the_solver_does_not_give_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What needs neither counters nor PAPI. test_counting.c has the rest. */
#include <math.h>
#include <string.h>

#include "harness/probes/counters.h"
#include "tests/support/test.h"

static void figures_follow_from_either_name_of_an_event(void **state)
{
    (void)state;
    const struct counter_values values = {
        {{"PAPI_TOT_CYC", NAN, "missing"}, {"perf::cycles", 400, ""}, {"PAPI_TOT_INS", 1000, ""}},
        3,
    };
    const struct derived_counters derived = counters_derive(&values, 2000);
    assert_true(derived.ipc == 2.5);
    assert_true(derived.instructions_per_work == 0.5);
    assert_true(derived.work_per_cycle == 5);
}

static void a_figure_without_its_events_is_unknown(void **state)
{
    (void)state;
    const struct counter_values values = {{{"PAPI_TOT_CYC", 0, ""}, {"PAPI_TOT_INS", 10, ""}}, 2};
    const struct derived_counters derived = counters_derive(&values, 5);
    assert_true(isnan(derived.ipc) && isnan(derived.work_per_cycle));
    assert_true(derived.instructions_per_work == 2);
    assert_true(isnan(counters_derive(&values, 0).instructions_per_work));
}

static void names_past_the_limits_are_refused(void **state)
{
    (void)state;
    struct error error;
    char long_name[COUNTER_NAME_SIZE + 1] = "";
    memset(long_name, 'x', COUNTER_NAME_SIZE);
    const char *names[COUNTERS_MAX + 1] = {long_name};

    assert_null(counters_open(names, COUNTERS_MAX + 1, "/sys", &error));
    assert_string_equal(error.message, "at most 32 events can be counted");
    assert_null(counters_open(names, 1, "/sys", &error));
    assert_non_null(strstr(error.message, "has more than 127 characters"));
    assert_int_equal(error.kind, ERROR_INPUT);
}

static void work_is_not_run_when_nothing_can_be_counted(void **state)
{
    (void)state;
    struct error error;
    struct counter_values values;
    struct counters *counters =
        counters_open((const char *[]){"nowhere:::event"}, 1, "/sys", &error);
    assert_ok(counters && counters_measure(counters, NULL, NULL, &values, &error), error);
    counters_close(counters);
    assert_true(isnan(values.values[0].count));
    assert_string_equal(values.values[0].reason, WITH_PAPI ? "this PAPI has no component 'nowhere'"
                                                           : "this swbench was built without PAPI");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_follow_from_either_name_of_an_event),
        cmocka_unit_test(a_figure_without_its_events_is_unknown),
        cmocka_unit_test(names_past_the_limits_are_refused),
        cmocka_unit_test(work_is_not_run_when_nothing_can_be_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

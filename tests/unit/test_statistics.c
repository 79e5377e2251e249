#include "tests/support/test.h"

#include <math.h>

#include "support/basics.h"
#include "support/statistics.h"

static void median_ignores_order_and_outliers(void **state)
{
    (void)state;
    assert_true(median_of((double[]){1e9, 1, 2}, 3) == 2);
    assert_true(median_of((double[]){4, 1, 1e9, 2}, 4) == 3);
    assert_true(isnan(median_of(NULL, 0)));
    assert_true(isnan(median_interval(NULL, 0).low));
}

/* The ranks are those of the sign test's tables. */
static void interval_runs_between_the_tabulated_ranks(void **state)
{
    (void)state;
    static const struct {
        size_t count;
        int low, high;
    } cases[] = {{1, 1, 1},  {5, 1, 5},   {6, 1, 6},     {8, 1, 8},        {9, 2, 8},
                 {10, 2, 9}, {20, 6, 15}, {100, 40, 61}, {2000, 956, 1045}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        double ranks[2000];
        for (size_t i = 0; i < cases[c].count; i++)
            ranks[i] = (double)(cases[c].count - i);
        const struct interval interval = median_interval(ranks, cases[c].count);
        assert_int_equal((int)interval.low, cases[c].low);
        assert_int_equal((int)interval.high, cases[c].high);
    }
}

static void the_longest_time_is_the_lowest_speed(void **state)
{
    (void)state;
    const struct interval gcups = rate_interval((struct interval){2, 1, 4}, 8);
    assert_true(gcups.median == 4 && gcups.low == 2 && gcups.high == 8);
}

static void trimmed_mean_matches_a_worked_example(void **state)
{
    (void)state;
    /* Clamped, these are 2 2 3 7 7, whose squares about their mean sum to 26.8. */
    const struct trimmed_mean result = trimmed_mean((double[]){7, 1e6, 2, -50, 3}, 5);
    assert_true(result.mean == 4 && result.degrees == 2);
    assert_true(fabs(result.standard_error - sqrt(26.8 / 6)) < 1e-12);
    assert_true(trimmed_mean((double[]){7}, 1).standard_error == 0);
}

static void critical_values_match_the_tables(void **state)
{
    (void)state;
    static const struct {
        double risk;
        size_t degrees;
        double value;
    } cases[] = {{0.025, 1, 12.706}, {0.025, 2, 4.303},  {0.001, 3, 10.215},
                 {0.005, 10, 3.169}, {0.001, 17, 3.646}, {0.025, 120, 1.980}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_true(fabs(student_critical(cases[i].risk, cases[i].degrees) - cases[i].value) <
                    1e-3);
    assert_true(fabs(normal_critical(0.025) - 1.960) < 1e-3);
    assert_true(fabs(normal_critical(1e-6) - 4.753) < 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(median_ignores_order_and_outliers),
        cmocka_unit_test(interval_runs_between_the_tabulated_ranks),
        cmocka_unit_test(the_longest_time_is_the_lowest_speed),
        cmocka_unit_test(trimmed_mean_matches_a_worked_example),
        cmocka_unit_test(critical_values_match_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/test.h"

#include <math.h>

#include "harness/analysis/tracking/steps.h"
#include "support/basics.h"
#include "support/random.h"

enum {
    POINTS = 60,
    TRIALS = 200
};

static size_t find(const double *values, size_t count, struct step *steps)
{
    struct error error;
    size_t found;
    const struct step_rules rules = {.threshold = 0.05, .risk = 0.01 / POINTS};
    assert_ok(steps_find(values, count, rules, steps, &found, &error), error);
    return found;
}

/* Near normal, with a standard deviation of `deviation`. */
static void fill_with_noise(double values[POINTS], double deviation, struct random *random)
{
    for (size_t i = 0; i < POINTS; i++) {
        double sum = -6;
        for (int term = 0; term < 12; term++)
            sum += random_below(random, 1000) / 1000.0;
        values[i] = sum * deviation;
    }
}

static void a_slowdown_and_its_repair_are_both_found(void **state)
{
    (void)state;
    const double values[] = {0, 0, 0, 0, -0.3, -0.3, -0.3, 0, 0, 0};
    struct step steps[COUNT_OF(values)];
    assert_int_equal(find(values, COUNT_OF(values), steps), 2);
    assert_true(steps[0].start == 4 && steps[0].before == 0 && steps[0].after == -0.3);
    assert_true(steps[1].start == 7 && steps[1].before == -0.3 && steps[1].after == 0);
}

static void brief_changes_are_not_steps(void **state)
{
    (void)state;
    const double values[] = {-1, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0, 0, 0, 0, 0, 0, -1, -1};
    struct step steps[COUNT_OF(values)];
    assert_int_equal(find(values, COUNT_OF(values), steps), 0);
    assert_int_equal(find(values, 1, steps), 0);
}

static void a_slow_creep_is_found(void **state)
{
    (void)state;
    double values[POINTS];
    struct step steps[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        values[i] = -0.002 * (double)i;
    assert_true(find(values, POINTS, steps) > 0 && steps[0].after < steps[0].before);
}

static void noise_past_the_threshold_is_seldom_a_step(void **state)
{
    (void)state;
    struct random random = {1};
    size_t alarms = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[POINTS];
        struct step steps[POINTS];
        fill_with_noise(values, 0.08, &random);
        alarms += find(values, POINTS, steps) > 0;
    }
    assert_in_range(alarms, 0, TRIALS / 50);
}

static void a_step_in_noise_is_placed_at_its_commit(void **state)
{
    (void)state;
    struct random random = {2};
    size_t hits = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[POINTS];
        struct step steps[POINTS];
        fill_with_noise(values, 0.02, &random);
        const size_t start = 5 + random_below(&random, POINTS - 10);
        for (size_t i = start; i < POINTS; i++)
            values[i] += log(0.85);
        hits += find(values, POINTS, steps) == 1 && steps[0].start == start;
    }
    assert_in_range(hits, TRIALS * 95 / 100, TRIALS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slowdown_and_its_repair_are_both_found),
        cmocka_unit_test(brief_changes_are_not_steps),
        cmocka_unit_test(a_slow_creep_is_found),
        cmocka_unit_test(noise_past_the_threshold_is_seldom_a_step),
        cmocka_unit_test(a_step_in_noise_is_placed_at_its_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

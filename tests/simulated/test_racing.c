/* How the tuner races settings, on a simulated clock. */
#include <math.h>
#include <stdlib.h>

#include "harness/tune/tuner.h"
#include "tests/mocks/simulation.h"
#include "tests/support/test.h"

static struct verifier verifier;
static struct runner runner;
static struct candidate candidates[3];
static struct race race;

/* Here a candidate's work-group size is its time, in hundredths. */
static double by_work_group(const struct settings *settings)
{
    return settings->tunables[TUNABLE_WORK_GROUP] / 100.0;
}

static void run_race(double (*slowness)(const struct settings *), const int *work_groups,
                     size_t count)
{
    struct error error;
    simulation_start((uint64_t[]){1, 0});
    simulation.slowness = slowness;
    const struct plan_inputs inputs = sweep_setup_inputs(&simulation.setup);
    assert_ok(plan_open_runner(&runner, &inputs, &simulation.target, &simulation.input, &verifier,
                               &error),
              error);
    for (size_t i = 0; i < count; i++) {
        candidates[i] =
            (struct candidate){.trial = {&runner, simulation.tasks,
                                         .request = {"portable", .tunables = {work_groups[i]}}}};
        assert_ok(trial_rehearse(&candidates[i].trial, &error), error);
        race_add(&race, &candidates[i]);
    }
    assert_ok(race_run(&race, &error), error);
}

static int tear_down(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        trial_free(&candidates[i].trial);
        candidates[i] = (struct candidate){0};
    }
    worker_destroy(runner.worker);
    runner.worker = NULL;
    verifier_free(&verifier);
    race.count = 0;
    return 0;
}

static void the_further_behind_a_loser_is_the_sooner_it_leaves(void **state)
{
    (void)state;
    run_race(by_work_group, (int[]){200, 110, 100}, 3);
    assert_int_equal(race.count, 1);
    assert_ptr_equal(race.entrants[0], &candidates[2]);
    assert_int_equal(candidates[0].trial.sample_count, 1);
    assert_int_equal(candidates[1].trial.sample_count, 3);
}

static void the_first_entrant_keeps_its_place_against_a_gain_too_small_to_notice(void **state)
{
    (void)state;
    run_race(by_work_group, (int[]){1005, 1000}, 2);
    assert_int_equal(race.count, 2);
    assert_ptr_equal(race.entrants[0], &candidates[0]);
    assert_true(candidates_tie(&candidates[0], &candidates[1]));
}

/* The second round's samples are the fifth and the sixth runs. */
static double interrupted_once(const struct settings *settings)
{
    const bool is_unlucky =
        settings->tunables[TUNABLE_WORK_GROUP] == 100 && simulation.runs / 2 == 2;
    return by_work_group(settings) * (is_unlucky ? 5 : 1);
}

static void one_unlucky_sample_does_not_put_the_best_out(void **state)
{
    (void)state;
    run_race(interrupted_once, (int[]){105, 100}, 2);
    assert_true(simulation.longest_run_s == 5);
    assert_ptr_equal(race.entrants[0], &candidates[1]);
}

static double hill(const struct settings *settings)
{
    return 1 + 0.2 * fabs(log2(settings->tunables[TUNABLE_WORK_GROUP] / 128.0)) +
           0.2 * fabs(log2(settings->tunables[TUNABLE_LANES] / 8.0));
}

static struct finding tune(double budget_s, uint32_t (*answer)(const struct settings *))
{
    simulation_start((uint64_t[]){1, 0});
    simulation.slowness = hill;
    simulation.answer = answer;
    simulation.compile_s = 10;
    simulation.setup.method.budget_s = budget_s;
    struct tuned_target tuned = {&simulation.target, .input = &simulation.input};
    struct error error;
    assert_ok(tuner_tune(&simulation.setup, &verifier, &tuned, &error), error);
    const struct finding finding = *tuned.findings;
    free(tuned.findings);
    return finding;
}

static void the_top_of_a_hill_is_found_without_trying_every_setting(void **state)
{
    (void)state;
    const struct finding finding = tune(3600, NULL);
    assert_true(finding.has_winner && finding.is_complete);
    assert_int_equal(finding.winner.used.tunables[TUNABLE_WORK_GROUP], 128);
    assert_int_equal(finding.winner.used.tunables[TUNABLE_LANES], 8);
    assert_true(finding.winner.rate.median == 1 &&
                fabs(finding.standard.rate.median * 1.8 - 1) < 1e-9);
    assert_in_range(finding.tried, 5, 12);
}

static void nothing_new_is_tried_once_the_budget_is_spent(void **state)
{
    (void)state;
    const struct finding finding = tune(40, NULL);
    assert_true(finding.has_winner && !finding.is_complete);
    assert_in_range(finding.tried, 2, 3);
}

static uint32_t wrong_at_the_top(const struct settings *settings)
{
    return hill(settings) == 1 ? 100 : 0;
}

static void a_wrong_setting_never_wins(void **state)
{
    (void)state;
    const struct finding finding = tune(3600, wrong_at_the_top);
    assert_int_equal(finding.failed, 1);
    assert_true(finding.has_winner && hill(&finding.winner.used) == 1.2);
}

int main(void)
{
#define TEST(function) cmocka_unit_test_teardown(function, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(the_further_behind_a_loser_is_the_sooner_it_leaves),
        TEST(the_first_entrant_keeps_its_place_against_a_gain_too_small_to_notice),
        TEST(one_unlucky_sample_does_not_put_the_best_out),
        TEST(the_top_of_a_hill_is_found_without_trying_every_setting),
        TEST(nothing_new_is_tried_once_the_budget_is_spent),
        TEST(a_wrong_setting_never_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

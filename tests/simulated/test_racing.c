/* How the tuner races settings, on a simulated clock. */
#include <math.h>
#include <stdlib.h>

#include "harness/tune/tuner.h"
#include "support/random.h"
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

static struct finding descend(double (*slowness)(const struct settings *),
                              bool (*supports)(const struct settings *),
                              const struct settings *hint)
{
    simulation_start((uint64_t[]){1, 0});
    simulation.slowness = slowness;
    simulation.supports = supports;
    const struct plan_inputs inputs = sweep_setup_inputs(&simulation.setup);
    struct error error;
    struct finding finding;
    assert_ok(plan_open_runner(&runner, &inputs, &simulation.target, &simulation.input, &verifier,
                               &error) &&
                  descent_find(&runner, simulation.tasks, &simulation.setup.options, hint, 1e9,
                               &finding, &error),
              error);
    tear_down(NULL);
    return finding;
}

enum {
    WORK_GROUP_LIMIT = 4096,
    LANES_LIMIT = 64,
};

static struct {
    double work_group, lanes; /* in octaves */
    double ridge;             /* the price of an octave between the two */
} peak;

static bool lanes_fit(const struct settings *settings)
{
    const int *tunables = settings->tunables;
    return tunables[TUNABLE_WORK_GROUP] <= WORK_GROUP_LIMIT &&
           tunables[TUNABLE_LANES] <= MIN(tunables[TUNABLE_WORK_GROUP], LANES_LIMIT);
}

static double landscape(const struct settings *settings)
{
    const double work_group = log2(settings->tunables[TUNABLE_WORK_GROUP]);
    const double lanes = log2(settings->tunables[TUNABLE_LANES]);
    return exp(0.1 * fabs(work_group - peak.work_group) + 0.15 * fabs(lanes - peak.lanes) +
               peak.ridge * (work_group - lanes));
}

static double least_of_a_sweep(void)
{
    double least = INFINITY;
    for (int work_group = 1; work_group <= WORK_GROUP_LIMIT; work_group *= 2)
        for (int lanes = 1; lanes <= LANES_LIMIT; lanes *= 2) {
            const struct settings settings = {.tunables = {work_group, lanes}};
            if (lanes_fit(&settings))
                least = fmin(least, landscape(&settings));
        }
    return least;
}

/* The kernel lists work-groups of 32 to 1,024 and 2 to 16 lanes. On a ridge, both must move. */
static void the_tuner_matches_a_sweep_of_all_that_the_device_allows(void **state)
{
    (void)state;
    for (int work_group = 0; work_group <= 14; work_group++)
        for (int lanes = 0; lanes <= 7; lanes++)
            for (int is_ridge = 0; is_ridge <= 1; is_ridge++) {
                peak.work_group = work_group, peak.lanes = lanes, peak.ridge = 0.4 * is_ridge;
                const struct finding finding = descend(landscape, lanes_fit, NULL);
                assert_true(finding.has_winner && finding.failed == 0);
                if (landscape(&finding.winner.used) > 1.001 * least_of_a_sweep())
                    fail_msg("peak %d, %d, ridge %d: %s", work_group, lanes, is_ridge,
                             settings_describe(&finding.winner.used).text);
            }
}

/* As with local memory: many lanes leave no room for a large work-group. */
static bool product_fits(const struct settings *settings)
{
    return settings->tunables[TUNABLE_WORK_GROUP] * settings->tunables[TUNABLE_LANES] <= 1024;
}

/* From a work-group of 64 with 16 lanes, no single step leads up. */
static double with_a_trap(const struct settings *settings)
{
    const int work_group = settings->tunables[TUNABLE_WORK_GROUP];
    if (work_group == 128)
        return 1;
    return work_group == 64 && settings->tunables[TUNABLE_LANES] == 16 ? 2 : 4;
}

static void a_refused_step_leaves_the_other_open_tunables_to_the_solver(void **state)
{
    (void)state;
    const struct settings hint = {"portable", .tunables = {64, 16}};
    const struct finding finding = descend(with_a_trap, product_fits, &hint);
    assert_int_equal(finding.winner.used.tunables[TUNABLE_WORK_GROUP], 128);
}

static struct random noise;

static double barely_better_than_the_default(const struct settings *settings)
{
    const bool is_default =
        settings->tunables[TUNABLE_WORK_GROUP] == 32 && settings->tunables[TUNABLE_LANES] == 2;
    return (is_default ? 1.02 : 1) * (1 + (double)(random_next(&noise) % 100) / 250);
}

static void a_gain_within_the_noise_leaves_the_default(void **state)
{
    (void)state;
    size_t outrun_count = 0;
    for (int i = 0; i < 20; i++) {
        const struct finding finding = descend(barely_better_than_the_default, NULL, NULL);
        const bool keeps_default =
            settings_order(&finding.winner.request, &finding.standard.request) == 0;
        assert_true(keeps_default || finding.winner.rate.low > finding.standard.rate.high);
        outrun_count += keeps_default && finding.tie_count > 0 &&
                        finding.ties[0].rate.median > 1.01 * finding.winner.rate.median;
    }
    assert_true(outrun_count > 0);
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
        TEST(the_tuner_matches_a_sweep_of_all_that_the_device_allows),
        TEST(a_refused_step_leaves_the_other_open_tunables_to_the_solver),
        TEST(a_gain_within_the_noise_leaves_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* How a sweep spends its budget, on a simulated clock. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/sweep/pace.h"
#include "harness/sweep/sweep.h"
#include "tests/mocks/simulation.h"
#include "tests/support/test.h"

static struct journal journal;

static const struct record *sweep(double budget_s)
{
    simulation.setup.method.budget_s = simulation.setup.method.limit_s = budget_s;
    const struct plan_inputs inputs = sweep_setup_inputs(&simulation.setup);
    struct plan plan;
    struct error error;
    static char path[PATH_MAX];
    SET_TEXT(path, "%s/swbench-simulated-%ld.json", P_tmpdir, (long)getpid());
    journal = (struct journal){.path = path};
    results_add_run(&journal.results, &error)->id = strdup("run");
    assert_ok(plan_build(&plan, &inputs, &error) && sweep_run(&plan, &journal, &error), error);
    assert_int_equal(journal.results.record_count, plan.count);
    plan_free(&plan);
    return journal.results.records;
}

static int tear_down(void **state)
{
    (void)state;
    remove(journal.path);
    journal_close(&journal);
    return 0;
}

static void set_work_groups(struct text_list sizes)
{
    simulation.setup.options.axes.words[TUNABLE_WORK_GROUP] = sizes;
}

static void a_steady_device_stops_at_the_fewest_samples_that_settle(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){2, 0});
    const struct record *record = sweep(3600);
    assert_int_equal(record->wall_s.count, CONFIDENT_SAMPLES_MIN);
    assert_true(record->settled && record->rate.median == 1);
}

static double noisy(const struct settings *settings)
{
    (void)settings;
    return 1 + 0.3 * (double)(simulation.runs % 2);
}

static void a_noisy_device_is_refined_for_half_a_minute_at_most(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    simulation.slowness = noisy;
    const struct record *record = sweep(3600);
    assert_false(record->settled);
    assert_in_range(record->wall_s.count, SAMPLES_MIN + 24, SAMPLES_MIN + 27);
}

static void what_would_overrun_the_budget_is_skipped_without_being_run(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){100, 1, 10, 0});
    const struct record *records = sweep(100);
    assert_true(records[0].status == STATUS_OK && records[1].status == STATUS_OK);
    assert_int_equal(records[2].status, STATUS_SKIPPED);
    assert_non_null(strstr(records[2].reason, "it would take about 7 min"));
    assert_true(simulation.longest_run_s == 10 && simulation.now_s <= 101);
}

static double slow(const struct settings *settings)
{
    (void)settings;
    return 50;
}

static void a_slow_device_is_found_out_on_a_shrunken_task(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){20, 0});
    simulation.slowness = slow;
    assert_int_equal(sweep(100)->status, STATUS_SKIPPED);
    assert_true(simulation.longest_run_s == 5);
}

static double slow_at_64(const struct settings *settings)
{
    return settings->tunables[TUNABLE_WORK_GROUP] == 64 ? 50 : 0.01;
}

static void slow_settings_after_fast_ones_are_skipped_and_do_not_time_out(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){20, 0});
    simulation.slowness = slow_at_64;
    set_work_groups((struct text_list){{"32", "64"}, 2});
    const struct record *records = sweep(100);
    assert_true(records[0].status == STATUS_OK && records[1].status == STATUS_SKIPPED);
    assert_true(simulation.longest_run_s == 5);
}

static void a_fast_device_is_not_skipped_for_the_speed_assumed_of_it(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){20, 0});
    assert_int_equal(sweep(100)->status, STATUS_OK);
}

static void compiling_counts_against_the_budget(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    simulation.compile_s = 40;
    set_work_groups((struct text_list){{"all"}, 1});
    const struct record *records = sweep(100);
    assert_true(records[0].status == STATUS_OK && records[0].compile_s == 40);
    assert_int_equal(records[5].status, STATUS_SKIPPED);
    assert_true(simulation.now_s <= 101);
}

static void verifying_ends_at_the_budget_and_is_not_tried_again(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    simulation.verifying_s = 1000;
    set_work_groups((struct text_list){{"32", "64"}, 2});
    const struct record *records = sweep(100);
    assert_true(records[0].status == STATUS_SKIPPED && records[1].status == STATUS_SKIPPED);
    assert_non_null(strstr(records[0].reason, "verifying it takes more than 100 s"));
    assert_true(simulation.now_s < 110);
}

static void verifying_ends_at_the_timeout(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    simulation.verifying_s = 1000;
    simulation.setup.method.timeout_s = 20;
    assert_int_equal(sweep(3600)->status, STATUS_SKIPPED);
    assert_true(simulation.now_s < 30);
}

/* Sweeps, and gives the minutes left by the first progress line that starts so. */
static long forecast_minutes(const char *start)
{
    FILE *log = tmpfile();
    const int terminal = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    sweep(3600);
    dup2(terminal, STDERR_FILENO);
    close(terminal);

    char line[512] = "";
    assert_int_equal(fseek(log, 0, SEEK_SET), 0);
    while (strncmp(line, start, strlen(start)) != 0)
        assert_non_null(fgets(line, sizeof line, log));
    fclose(log);
    assert_non_null(strstr(line, "min left"));
    return strtol(line + strlen(start), NULL, 10);
}

static void the_time_left_includes_what_passes_between_the_runs(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 1, 1, 1, 1, 1, 1, 1, 0});
    simulation.setup.method.repeats = 2;
    simulation.overhead_s = 19; /* so a task's three runs take a minute */
    assert_in_range(forecast_minutes("[3/8, about "), 4, 5);
}

static double drifting(const struct settings *settings)
{
    (void)settings;
    return 1 + 0.01 * (double)simulation.runs;
}

static void a_steady_drift_falls_on_all_settings_alike(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    simulation.slowness = drifting;
    simulation.setup.method.repeats = 12;
    set_work_groups((struct text_list){{"32", "64", "128"}, 3});
    const struct record *records = sweep(3600);
    double sums_s[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(records[i].wall_s.count, 12);
        for (size_t k = 0; k < 12; k++)
            sums_s[i] += records[i].wall_s.values[k];
        assert_true(fabs(sums_s[i] - sums_s[0]) < 1e-9);
    }
}

static uint32_t rounded_differently(const struct settings *settings)
{
    return settings->tunables[TUNABLE_WORK_GROUP] == 64 && simulation.runs > 6
               ? 100
               : (uint32_t)(simulation.runs % 7);
}

static void an_inexact_answer_may_vary_but_each_is_verified(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    simulation.workload.is_exact = false;
    simulation.answer = rounded_differently;
    set_work_groups((struct text_list){{"32", "64"}, 2});
    const struct record *records = sweep(3600);
    assert_int_equal(records[0].status, STATUS_OK);
    assert_null(records[0].checksum);
    assert_int_equal(records[1].status, STATUS_WRONG);
    assert_string_equal(records[1].reason, "too large");
}

static void an_exact_answer_may_not_vary(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    simulation.answer = rounded_differently;
    assert_string_equal(sweep(3600)->reason, "the answers changed between repeats");
}

static double four_times_slower(const struct settings *settings)
{
    (void)settings;
    return 4;
}

static void a_device_too_slow_for_any_task_gets_one_figure_from_a_stated_share(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){100, 200, 0});
    simulation.slowness = four_times_slower;
    const struct record *records = sweep(100);
    assert_true(records[0].status == STATUS_SKIPPED && isnan(records[0].rate.median));
    assert_true(records[0].reduced.rate == 0.25 && records[0].reduced.share == 0.005);
    assert_non_null(strstr(records[0].reason, "on 0.500% of the work, it ran at 0.250 units/s"));
    assert_true(records[1].status == STATUS_SKIPPED && isnan(records[1].reduced.rate));
    assert_true(simulation.now_s < 100);
}

static double faster_at_64(const struct settings *settings)
{
    return settings->tunables[TUNABLE_WORK_GROUP] == 64 ? 1 : 2;
}

static void the_figure_is_of_the_best_settings_even_if_probing_spent_the_budget(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){100, 0});
    simulation.slowness = faster_at_64;
    simulation.compile_s = 2;
    set_work_groups((struct text_list){{"32", "64"}, 2});
    const struct record *records = sweep(4);
    assert_true(isnan(records[0].reduced.rate) && records[1].reduced.rate == 1);
}

static void a_kernel_that_has_a_figure_gets_no_reduced_one(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 200, 0});
    const struct record *records = sweep(100);
    assert_true(records[1].status == STATUS_SKIPPED && isnan(records[1].reduced.rate));
}

static uint32_t always_wrong(const struct settings *settings)
{
    (void)settings;
    return 100;
}

static void a_wrong_answer_on_a_share_gives_no_figure(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){100, 0});
    simulation.answer = always_wrong;
    const struct record *record = sweep(100);
    assert_true(record->status == STATUS_WRONG && isnan(record->reduced.rate));
}

int main(void)
{
#define TEST(function) cmocka_unit_test_teardown(function, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_steady_device_stops_at_the_fewest_samples_that_settle),
        TEST(a_noisy_device_is_refined_for_half_a_minute_at_most),
        TEST(what_would_overrun_the_budget_is_skipped_without_being_run),
        TEST(a_slow_device_is_found_out_on_a_shrunken_task),
        TEST(slow_settings_after_fast_ones_are_skipped_and_do_not_time_out),
        TEST(a_fast_device_is_not_skipped_for_the_speed_assumed_of_it),
        TEST(compiling_counts_against_the_budget),
        TEST(verifying_ends_at_the_budget_and_is_not_tried_again),
        TEST(verifying_ends_at_the_timeout),
        TEST(the_time_left_includes_what_passes_between_the_runs),
        TEST(a_steady_drift_falls_on_all_settings_alike),
        TEST(an_inexact_answer_may_vary_but_each_is_verified),
        TEST(an_exact_answer_may_not_vary),
        TEST(a_device_too_slow_for_any_task_gets_one_figure_from_a_stated_share),
        TEST(the_figure_is_of_the_best_settings_even_if_probing_spent_the_budget),
        TEST(a_kernel_that_has_a_figure_gets_no_reduced_one),
        TEST(a_wrong_answer_on_a_share_gives_no_figure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

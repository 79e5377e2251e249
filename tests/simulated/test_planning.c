/* The order, the batches, the id and the shards of a plan. */
#include <string.h>

#include "tests/mocks/simulation.h"
#include "tests/support/test.h"

static struct plan build(void)
{
    const struct plan_inputs inputs = sweep_setup_inputs(&simulation.setup);
    struct plan plan;
    struct error error;
    assert_ok(plan_build(&plan, &inputs, &error), error);
    return plan;
}

static void sweep_all(enum tunable tunable)
{
    simulation.setup.options.axes.words[tunable] = (struct text_list){{"all"}, 1};
}

static void small_tasks_come_first_and_each_is_a_batch(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){30, 10, 20, 0});
    sweep_all(TUNABLE_WORK_GROUP);
    sweep_all(TUNABLE_THREADS); /* which the kernel lacks */
    struct plan plan = build();
    assert_int_equal(plan.count, 18);
    for (size_t i = 0; i < plan.count; i++) {
        assert_int_equal(plan.configurations[i].task->size, 10 * (i / 6 + 1));
        assert_int_equal(plan.configurations[i].batch, i / 6 + 1);
        assert_int_equal(plan.configurations[i].request.tunables[TUNABLE_WORK_GROUP], 32 << i % 6);
    }
    plan_free(&plan);
}

static void a_full_batch_ends_between_two_sweeps_of_work_groups(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    sweep_all(TUNABLE_WORK_GROUP);
    simulation.setup.options.axes.words[TUNABLE_LANES] =
        (struct text_list){{"1", "2", "3", "4", "5", "6", "7"}, 7};
    struct plan plan = build();
    assert_int_equal(plan_batch_end(&plan, 0), 36);
    plan_free(&plan);

    simulation.setup.method.interleave_all = true;
    plan = build();
    assert_int_equal(plan_batch_end(&plan, 0), 42);
    plan_free(&plan);
}

static bool has_id(const char *id)
{
    struct plan plan = build();
    plan_free(&plan);
    return strcmp(plan.id, id) == 0;
}

static void the_id_follows_what_is_measured_and_not_the_time_allowed(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 0});
    struct plan first = build();
    simulation.setup.method.budget_s = simulation.setup.method.timeout_s = 5;
    assert_true(has_id(first.id));
    simulation.setup.method.repeats = 3;
    assert_false(has_id(first.id));
    simulation.setup.method.repeats = 0;
    simulation.tasks->id[0]++;
    assert_false(has_id(first.id));
    plan_free(&first);
}

static void shards_share_the_work_evenly_and_leave_nothing_out(void **state)
{
    (void)state;
    simulation_start((uint64_t[]){1, 2, 3, 4, 5, 6, 7, 8, 0});
    sweep_all(TUNABLE_LANES);
    int taken[SIMULATED_TASKS_MAX] = {0};
    for (int shard = 0; shard < 3; shard++) {
        struct plan plan = build();
        struct error error;
        assert_ok(plan_keep_shard(&plan, shard, 3, &error), error);
        uint64_t sizes = 0;
        for (size_t i = 0; i < plan.count; i++) {
            sizes += plan.configurations[i].task->size;
            taken[plan.configurations[i].task->index]++;
        }
        assert_in_range(sizes, 4 * 11, 4 * 13);
        assert_int_equal(plan.count % 4, 0);
        plan_free(&plan);
    }
    for (size_t i = 0; i < SIMULATED_TASKS_MAX; i++)
        assert_int_equal(taken[i], 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_tasks_come_first_and_each_is_a_batch),
        cmocka_unit_test(a_full_batch_ends_between_two_sweeps_of_work_groups),
        cmocka_unit_test(the_id_follows_what_is_measured_and_not_the_time_allowed),
        cmocka_unit_test(shards_share_the_work_evenly_and_leave_nothing_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

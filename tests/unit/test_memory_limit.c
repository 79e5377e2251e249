/* A cgroup's limit on memory, against a folder laid out like /sys/fs/cgroup. */
#include <math.h>

#include "support/basics.h"
#include "support/memory_limit.h"
#include "tests/support/fake_root.h"
#include "tests/support/test.h"

static double limit_of(const char *groups)
{
    char list[PATH_MAX + 8];
    put("list", groups);
    SET_TEXT(list, "%s/list", fake_root);
    return cgroup_memory_bytes(list, fake_root);
}

static void a_task_is_held_to_the_lowest_limit_above_it(void **state)
{
    (void)state;
    put("slurm/memory.max", "9000");
    put("slurm/job_7/memory.max", "4000");
    put("slurm/job_7/task_0/memory.max", "max");
    put("slurm/job_8/memory.max", "1000");
    assert_true(limit_of("0::/slurm/job_7/task_0") == 4000);
    assert_true(isinf(limit_of("0::/")));
}

static void version_1_has_a_hierarchy_for_memory(void **state)
{
    (void)state;
    put("memory/job/memory.limit_in_bytes", "5000");
    put("memory/other/memory.limit_in_bytes", "1000");
    assert_true(limit_of("5:cpu,cpuacct:/other\n4:memory:/job\n0::/") == 5000);
}

static void a_container_sees_its_own_group_as_the_root(void **state)
{
    (void)state;
    put("memory.max", "3000");
    assert_true(limit_of("0::/") == 3000);
    assert_true(limit_of("0::/docker/0123abc") == 3000);
    assert_true(isinf(limit_of("no colons")));
}

int main(void)
{
#define TEST(function) cmocka_unit_test_setup_teardown(function, make_root, remove_root)
    const struct CMUnitTest tests[] = {
        TEST(a_task_is_held_to_the_lowest_limit_above_it),
        TEST(version_1_has_a_hierarchy_for_memory),
        TEST(a_container_sees_its_own_group_as_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "harness/probes/provenance.h"
#include "support/basics.h"
#include "tests/support/test.h"

static const char *text_of(const cJSON *object, const char *name)
{
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
    assert_non_null(text);
    return text;
}

static void a_job_on_one_core_is_still_on_the_same_machine(void **state)
{
    (void)state;
    struct error error;
    cJSON *whole = provenance_host(&error);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    cJSON *part = provenance_host(&error);

    assert_true(cJSON_GetNumberValue(cJSON_GetObjectItem(part, "cores")) == 1);
    assert_string_equal(text_of(whole, "machine_id"), text_of(part, "machine_id"));
    assert_non_null(strstr(text_of(part, "os"), "Linux"));
    cJSON_Delete(whole);
    cJSON_Delete(part);
}

static void the_build_names_its_compiler_and_flags(void **state)
{
    (void)state;
    struct error error;
    cJSON *build = provenance_build(&error);
    assert_non_null(strpbrk(text_of(build, "compiler"), "0123456789"));
    assert_non_null(strstr(text_of(build, "flags"), "-fopenmp"));
    cJSON_Delete(build);
}

static void only_the_variables_that_steer_a_run_are_recorded(void **state)
{
    (void)state;
    clearenv();
    static const char *const names[] = {"LP_NUM_THREADS", "HOME", "MY_OMP_X", "VK_API_TOKEN",
                                        "OMP_PROC_BIND"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        setenv(names[i], "a=b", 1);
    struct error error;
    cJSON *environment = provenance_environment(&error);
    assert_int_equal(cJSON_GetArraySize(environment), 2);
    assert_string_equal(text_of(environment, "LP_NUM_THREADS"), "a=b");
    assert_string_equal(text_of(environment, "OMP_PROC_BIND"), "a=b");
    cJSON_Delete(environment);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_on_one_core_is_still_on_the_same_machine),
        cmocka_unit_test(the_build_names_its_compiler_and_flags),
        cmocka_unit_test(only_the_variables_that_steer_a_run_are_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

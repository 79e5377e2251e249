/* A PAPI component other than the CPU's: sde, whose events are a program's own variables. */
#include <dlfcn.h>
#include <papi.h>
#include <sde_lib.h>
#include <string.h>

#include "harness/probes/counters.h"
#include "support/basics.h"
#include "tests/support/test.h"

struct variables {
    long long items;
    double joules;
};

/* A component with real-valued events says so here, but sde does not. */
int PAPI_get_event_info(int EventCode, PAPI_event_info_t *info)
{
    __typeof__(&PAPI_get_event_info) real = dlsym(RTLD_NEXT, "PAPI_get_event_info");
    const int status = real(EventCode, info);
    if (status == PAPI_OK && strstr(info->symbol, "joules"))
        info->data_type = PAPI_DATATYPE_FP64;
    return status;
}

static bool work(void *context, struct error *error)
{
    (void)error;
    struct variables *variables = context;
#pragma omp parallel num_threads(3)
#pragma omp single
    variables->items += 7;
    variables->joules += 1.5;
    return true;
}

static void events_are_counted_once_whatever_the_threads(void **state)
{
    (void)state;
    struct variables variables = {100, 100};
    papi_handle_t library = papi_sde_init("test");
    papi_sde_register_counter(library, "items", PAPI_SDE_RO | PAPI_SDE_DELTA, PAPI_SDE_long_long,
                              &variables.items);
    papi_sde_register_counter(library, "joules", PAPI_SDE_RO | PAPI_SDE_DELTA, PAPI_SDE_double,
                              &variables.joules);

    const char *names[] = {"sde:::test::items", "perf::TASK-CLOCK", "sde:::test::joules"};
    struct error error;
    struct counter_values values;
    struct counters *counters = counters_open(names, COUNT_OF(names), "/sys", &error);
    assert_ok(counters && counters_measure(counters, work, &variables, &values, &error), error);
    counters_close(counters);
    papi_sde_shutdown(library);

    assert_string_equal(values.values[0].reason, "");
    assert_true(values.values[0].count == 7);
    assert_float_equal(values.values[2].count, 1.5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_are_counted_once_whatever_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

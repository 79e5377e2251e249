/* What is peculiar to the `vectors` kernel; test_opencl runs it through every case. On PoCL, unless
 * OCL_ICD_VENDORS names another driver. An argument selects tests by name. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/gpu/solvers.h"
#include "tests/support/cases.h"
#include "tests/support/test.h"

extern const struct backend opencl_backend;

static const struct settings vectors = {.kernel = "vectors"};
static const struct case_target unlimited = {&opencl_backend, .solver = &search_gpu_solver,
                                             .settings = &vectors, .settings_count = 1};

static struct search generate(long query_length, long subjects)
{
    const struct search_spec spec = {.query_lengths = &query_length,
                                     .query_length_count = 1,
                                     .database_size = subjects,
                                     .matrix = "BLOSUM62",
                                     .gap_open = 10,
                                     .gap_extend = 2};
    struct search search;
    struct error error;
    assert_ok(search_build(&search, &spec, &error), error);
    return search;
}

static bool is_best_on(struct device_info device)
{
    struct kernel_list kernels = {0};
    search_gpu_solver.list_kernels(&device, &kernels);
    for (int i = 1; i < kernels.count; i++)
        assert_string_not_equal(kernels.items[i].name, "vectors");
    return strcmp(kernels.items[0].name, "vectors") == 0;
}

static void only_opencl_on_a_cpu_is_offered_it(void **state)
{
    (void)state;
    assert_true(is_best_on((struct device_info){.api = "OpenCL 1.2", .is_software = true}));
    assert_false(is_best_on((struct device_info){.api = "OpenCL 3.0"}));
    assert_false(is_best_on((struct device_info){.api = "Vulkan 1.3", .is_software = true}));
    assert_false(is_best_on((struct device_info){.api = "CUDA 12.9"}));
    assert_false(is_best_on(
        (struct device_info){.api = "OpenCL 3.0", .is_software = true, .max_loop_turns = 65535}));
}

/* For vectors.bats to run at another size of vector. */
static void every_width_and_length_is_exact(void **state)
{
    (void)state;
    assert_true(check_cases(&unlimited, CASES_RANGES | CASES_SHAPES).rescored > 0);
}

/* With less and less room, batches are shipped in several turns, then the long ones are broken up,
 * then all subjects run as pairs, and at last the query is refused. */
static void any_memory_gives_exact_scores_or_a_refusal(void **state)
{
    (void)state;
    struct case_target target = unlimited;
    target.may_refuse = true;
    struct case_totals sum = {0};
    for (uint64_t bytes = 1 << 20; bytes >= 64 << 10; bytes /= 4) {
        target.caps.memory_bytes = bytes;
        const struct case_totals totals = check_cases(&target, CASES_SHAPES | CASES_LONG);
        sum.refusals += totals.refusals;
        sum.fallbacks += totals.fallbacks;
    }
    assert_true(sum.refusals > 0 && sum.fallbacks > 0);
}

static void thousands_of_subjects_are_exact_in_small_buffers(void **state)
{
    (void)state;
    struct case_target target = unlimited;
    target.caps = (struct device_caps){.buffer_bytes = 56 << 10, .work_groups = 2};
    target.only = "many subjects";
    assert_true(check_cases(&target, CASES_LARGE).rescored > 0);
    target.only = "family";
    assert_true(check_cases(&target, CASES_LARGE).rescored > 0);
}

/* Few enough cells for a simulator, yet with batches and pairs at each of their widths. */
static void small_searches_are_exact(void **state)
{
    (void)state;
    struct case_target target = unlimited;
    target.caps.memory_bytes = 1 << 20;
    check_cases(&target, CASES_TINY);
    static const char *const names[] = {"crossing 127", "entries past 16 bits"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        target.only = names[i];
        check_cases(&target, CASES_ALL);
    }
}

static void a_refusal_names_the_limit(void **state)
{
    (void)state;
    struct search search = generate(100000, 10);
    struct case_target target = unlimited;
    target.caps.buffer_bytes = 1 << 20;
    struct loaded_search loaded;
    search_load(&loaded, &target, &search.scoring, &search.queries, &search.database);
    const struct task task = search_task(&loaded, 0);
    struct settings settings = vectors;
    struct error error;
    assert_false(target.solver->configure(loaded.state, &task, &settings, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "the device's limit is 1048576"));
    search_unload(&loaded);
    search_free(&search);
}

static void it_is_the_default_and_reports_times_and_a_ceiling(void **state)
{
    (void)state;
    const struct solver *solver = unlimited.solver;
    struct search search = generate(100, 10);
    struct loaded_search loaded;
    search_load(&loaded, &unlimited, &search.scoring, &search.queries, &search.database);
    const struct task task = search_task(&loaded, 0);
    struct settings settings = {.isa = "avx2", .tunables[TUNABLE_THREADS] = 5};
    struct error error;
    assert_ok(solver->configure(loaded.state, &task, &settings, &error), error);
    assert_string_equal(settings_describe(&settings).text, "vectors");

    int32_t scores[10];
    struct run_report report = {.kernel_s = NAN, .transfer_s = NAN};
    assert_ok(solver->run(loaded.state, &task, scores, &report, &error), error);
    assert_true(report.kernel_s > 0 && report.transfer_s > 0 && report.underfilled);
    double ceiling_gcups = NAN;
    assert_ok(solver->measure_ceiling(loaded.state, &ceiling_gcups, &error), error);
    assert_true(isfinite(ceiling_gcups) && ceiling_gcups > 0);
    search_unload(&loaded);
    search_free(&search);
}

int main(int argc, char **argv)
{
    setenv("OCL_ICD_VENDORS", "pocl.icd", 0);
    if (opencl_backend.missing) {
        print_error("opencl: %s\n", opencl_backend.missing);
        return EXIT_FAILURE;
    }
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_opencl_on_a_cpu_is_offered_it),
        cmocka_unit_test(every_width_and_length_is_exact),
        cmocka_unit_test(any_memory_gives_exact_scores_or_a_refusal),
        cmocka_unit_test(thousands_of_subjects_are_exact_in_small_buffers),
        cmocka_unit_test(small_searches_are_exact),
        cmocka_unit_test(a_refusal_names_the_limit),
        cmocka_unit_test(it_is_the_default_and_reports_times_and_a_ceiling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

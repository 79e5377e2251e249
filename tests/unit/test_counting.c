/* Real counts of the kernel's software events, through PAPI and without it. */
#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/probes/counters.h"
#include "support/basics.h"
#include "tests/mocks/cpu.h"
#include "tests/support/test.h"

enum {
    THREADS = 4,
    PAGES = 500, /* that each thread touches, for a known number of page faults */
};

static char sysfs[PATH_MAX] = "/nonexistent";
static int two_cpus[2];

static void *touch_pages(void *unused)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *memory =
        mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(memory, PAGES * page, MADV_NOHUGEPAGE);
    for (size_t i = 0; i < PAGES; i++)
        ((volatile char *)memory)[i * page] = 1;
    munmap(memory, PAGES * page);
    return unused;
}

/* OpenMP keeps its threads from call to call, as a CPU driver does. */
static bool work_in_pool(void *calls, struct error *error)
{
    (void)error;
    ++*(int *)calls;
#pragma omp parallel num_threads(THREADS)
    touch_pages(NULL);
    return true;
}

static bool work_in_new_threads(void *calls, struct error *error)
{
    (void)error;
    ++*(int *)calls;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, touch_pages, NULL), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return true;
}

static bool failing_work(void *context, struct error *error)
{
    (void)context;
    return fail_unsupported(error, "the device is lost");
}

static struct counters *open_counters(const char *const *names, size_t count)
{
    struct error error;
    struct counters *counters = counters_open(names, count, sysfs, &error);
    assert_ok(counters, error);
    return counters;
}

/* Returns the number of passes. */
static int measure_once(const char *const *names, size_t count, struct counter_values *values)
{
    struct error error;
    int calls = 0;
    struct counters *counters = open_counters(names, count);
    assert_ok(counters_measure(counters, work_in_pool, &calls, values, &error), error);
    counters_close(counters);
    return calls;
}

static void assert_faults_of_every_thread(const struct counter_value *value)
{
    assert_string_equal(value->reason, "");
    assert_in_range(value->count, THREADS * PAGES, THREADS * PAGES * 3 / 2);
}

static void counts_cover_every_thread_each_time(void **state)
{
    (void)state;
    struct error error;
    struct counter_values values;
    int calls = 0;
    work_in_pool(&calls, &error);

    struct counters *counters = open_counters((const char *[]){"perf::PAGE-FAULTS"}, 1);
    for (int round = 0; round < 4; round++) {
        assert_ok(counters_measure(counters, round % 2 ? work_in_new_threads : work_in_pool, &calls,
                                   &values, &error),
                  error);
        assert_faults_of_every_thread(&values.values[0]);
    }
    counters_close(counters);
    assert_int_equal(mock_cpu.events_added > 0, mock_cpu.has_counters);
}

static void events_that_do_not_fit_get_extra_passes(void **state)
{
    (void)state;
    const char *names[] = {"perf::PAGE-FAULTS", "perf::TASK-CLOCK", "perf::MINOR-FAULTS"};
    for (int passes = 1; passes <= 3; passes++) {
        struct counter_values values;
        mock_cpu.counter_count = 4 - passes;
        assert_int_equal(measure_once(names, COUNT_OF(names), &values), passes);
        assert_faults_of_every_thread(&values.values[0]);
        assert_true(values.values[1].count > 0);
        assert_faults_of_every_thread(&values.values[2]);
    }
}

static void an_event_that_cannot_be_counted_gives_its_cause(void **state)
{
    (void)state;
    const char *names[] = {"PAPI_NONSENSE", "nowhere:::event", "perf::PAGE-FAULTS"};
    struct counter_values values;
    measure_once(names, COUNT_OF(names), &values);
    assert_true(isnan(values.values[0].count) && isnan(values.values[1].count));
    assert_non_null(strstr(values.values[0].reason, "knows no such event"));
    assert_string_equal(values.values[1].reason, "this PAPI has no component 'nowhere'");
    assert_faults_of_every_thread(&values.values[2]);
}

static void the_default_set_needs_no_presets(void **state)
{
    (void)state;
    struct counter_values values;
    measure_once(NULL, 0, &values);
    assert_string_equal(values.values[0].name, "PAPI_TOT_CYC");
    for (int i = 0; i < 4; i++)
        assert_faults_of_every_thread(&values.values[i]);
    assert_float_equal(counters_derive(&values, 1).ipc, 1, 0.01);
}

static void software_events_need_no_hardware(void **state)
{
    (void)state;
    struct counter_values values;
    assert_int_equal(measure_once(NULL, 0, &values), 1);
    for (int i = 0; i < 4; i++) {
        assert_true(isnan(values.values[i].count));
        assert_non_null(strstr(values.values[i].reason, "the kernel offers no such counter"));
    }
    assert_string_equal(values.values[4].name, "perf::TASK-CLOCK");
    assert_true(values.values[4].count > 0);
    assert_faults_of_every_thread(&values.values[5]);
}

static void a_failure_of_the_work_is_passed_up(void **state)
{
    (void)state;
    struct error error;
    struct counter_values values;
    struct counters *counters = open_counters(NULL, 0);
    assert_false(counters_measure(counters, failing_work, NULL, &values, &error));
    assert_string_equal(error.message, "the device is lost");
    counters_close(counters);
}

/* Keeps this thread to two_cpus[first] to two_cpus[last]. */
static void run_on(int first, int last)
{
    cpu_set_t cpus = {0};
    for (int i = first; i <= last; i++)
        CPU_SET((size_t)two_cpus[i], &cpus);
    assert_int_equal(sched_setaffinity(0, sizeof cpus, &cpus), 0);
}

static bool work_on_both_kinds(void *context, struct error *error)
{
    (void)error;
    for (int i = 0; i < THREADS; i++) {
        run_on(i > 0, i > 0); /* unevenly, or one kind counted twice would pass */
        touch_pages(context);
    }
    run_on(0, 1);
    return true;
}

static struct counter_values measure_on_both_kinds(const char *const *names, size_t count)
{
    struct error error;
    struct counter_values values;
    struct counters *counters = open_counters(names, count);
    assert_ok(counters_measure(counters, work_on_both_kinds, NULL, &values, &error), error);
    counters_close(counters);
    return values;
}

static void put(const char *folder, const char *name, int number)
{
    char path[PATH_MAX];
    SET_TEXT(path, "%s/bus/event_source/devices/%s/%s", sysfs, folder, name);
    for (char *slash = path + strlen(sysfs); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "%d\n", number);
    fclose(file);
}

static void show_both_kinds(void)
{
    for (int i = 0; i < 2; i++) {
        put(i ? "cpu_atom" : "cpu_core", "type", HYBRID_FIRST_KIND + i);
        put(i ? "cpu_atom" : "cpu_core", "cpus", two_cpus[i]);
    }
}

static void a_hybrid_cpu_is_counted_on_every_kind_of_core(void **state)
{
    (void)state;
    show_both_kinds();
    const char *names[] = {"PAPI_TOT_CYC", "PAPI_TOT_INS", "perf::PAGE-FAULTS"};
    const struct counter_values values = measure_on_both_kinds(names, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_faults_of_every_thread(&values.values[i]);
}

static void papi_counts_on_a_hybrid_cpu_only_within_one_kind(void **state)
{
    (void)state;
    show_both_kinds();
    const char *name = "perf::L1-DCACHE-LOADS";
    struct counter_values values = measure_on_both_kinds(&name, 1);
    assert_true(isnan(values.values[0].count));
    assert_non_null(strstr(values.values[0].reason, "only one of this CPU's kinds of core"));
    run_on(0, 0);
    values = measure_on_both_kinds(&name, 1);
    assert_string_equal(values.values[0].reason, "");
}

static void a_counter_that_ran_for_part_of_the_time_gives_no_count(void **state)
{
    (void)state;
    const struct counter_values values = measure_on_both_kinds((const char *[]){"PAPI_TOT_CYC"}, 1);
    assert_true(isnan(values.values[0].count));
    assert_non_null(strstr(values.values[0].reason, "the counter ran for only"));
}

static int make_hybrid(void **state)
{
    (void)state;
    mock_cpu = (struct mock_cpu){.has_counters = true, .cpus = two_cpus};
    run_on(0, 1);
    SET_TEXT(sysfs, "%s/swbench-sysfs-XXXXXX", P_tmpdir);
    return !mkdtemp(sysfs);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int remove_sysfs(void **state)
{
    (void)state;
    return nftw(sysfs, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

#define HYBRID(function) cmocka_unit_test_setup_teardown(function, make_hybrid, remove_sysfs)

/* These come before OpenMP has threads, which could run on any CPU. */
static int test_hybrid_cpus(void)
{
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    if (CPU_COUNT(&allowed) < 2)
        return 0;
    for (int cpu = 0, found = 0; found < 2; cpu++)
        if (CPU_ISSET((size_t)cpu, &allowed))
            two_cpus[found++] = cpu;
    const struct CMUnitTest tests[] = {
        HYBRID(a_hybrid_cpu_is_counted_on_every_kind_of_core),
        HYBRID(papi_counts_on_a_hybrid_cpu_only_within_one_kind),
        HYBRID(a_counter_that_ran_for_part_of_the_time_gives_no_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

static int with_counters(void **state)
{
    (void)state;
    mock_cpu = (struct mock_cpu){.has_counters = true};
    return 0;
}

static int without_counters(void **state)
{
    (void)state;
    mock_cpu = (struct mock_cpu){0};
    return 0;
}

int main(void)
{
    /* Debian and Ubuntu keep all counting from ordinary users. CI sets MUST_COUNT. */
    struct counter_values probe;
    struct counters *counters = open_counters((const char *[]){"perf::TASK-CLOCK"}, 1);
    counters_measure(counters, work_in_new_threads, &(int){0}, &probe, &(struct error){0});
    counters_close(counters);
    if (strstr(probe.values[0].reason, "not permitted") && !getenv("MUST_COUNT")) {
        printf("skipped: counting is %s\n", probe.values[0].reason);
        return 0;
    }

    const int failures = test_hybrid_cpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(counts_cover_every_thread_each_time, with_counters),
        cmocka_unit_test_setup(counts_cover_every_thread_each_time, without_counters),
        cmocka_unit_test_setup(events_that_do_not_fit_get_extra_passes, with_counters),
        cmocka_unit_test_setup(an_event_that_cannot_be_counted_gives_its_cause, with_counters),
        cmocka_unit_test_setup(the_default_set_needs_no_presets, with_counters),
        cmocka_unit_test_setup(software_events_need_no_hardware, without_counters),
        cmocka_unit_test_setup(a_failure_of_the_work_is_passed_up, with_counters),
    };
    return failures + cmocka_run_group_tests(tests, NULL, NULL);
}

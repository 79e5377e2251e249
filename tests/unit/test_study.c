/* Totals, efficiencies and the arrangement of records, against values worked out by hand. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/analysis/study/portability.h"
#include "support/basics.h"
#include "tests/support/test.h"

#define assert_near(actual, expected) assert_true(fabs((actual) - (expected)) < 1e-9)

struct fixture {
    struct results results;
    struct study_options options;
    struct study study;
    struct portability portability;
};

/* A task's cells are its length times 10^9, so its seconds are its length over its rate. */
struct row {
    const char *device, *backend;
    uint64_t length;
    double rate; /* 0 gives the record `status` */
    int work_group;
    enum status status;
};

static struct run *add_run(struct fixture *fixture, const char *id, const char *host)
{
    struct error error;
    struct run *run = results_add_run(&fixture->results, &error);
    assert_ok(run, error);
    run->id = strdup(id);
    run->started = strdup(id);
    run->host = cJSON_CreateObject();
    cJSON_AddStringToObject(run->host, "name", host);
    cJSON_AddStringToObject(run->host, "cpu", "Made-up CPU");
    return run;
}

/* Adds to the latest run. */
static struct record *add_record(struct fixture *fixture, struct row row)
{
    struct error error;
    struct record *record = results_add_record(&fixture->results, &error);
    assert_ok(record, error);
    char id[32];
    SET_TEXT(id, "query-%d", (int)row.length);
    record->run = strdup(fixture->results.runs[fixture->results.run_count - 1].id);
    record->workload_id = strdup(id);
    record->dataset_id = strdup("database");
    record->size = row.length;
    record->work = row.length * 1000000000;
    record->backend = strdup(row.backend);
    record->device.name = strdup(row.device);
    record->tunables[TUNABLE_WORK_GROUP] = row.work_group;
    record->is_gpu_api = row.work_group > 0;
    record->status = row.status;
    if (row.rate > 0)
        record->rate = (struct interval){row.rate, row.rate / 2, row.rate * 2};
    return record;
}

static void add_rows(struct fixture *fixture, const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_record(fixture, rows[i]);
}

static void replace(char **text, const char *with)
{
    free(*text);
    *text = strdup(with);
}

static const struct dataset *build(struct fixture *fixture)
{
    struct error error;
    assert_ok(study_build(&fixture->study, &fixture->results, &fixture->options, &error), error);
    assert_ok(portability_measure(&fixture->portability, fixture->study.datasets, &error), error);
    return fixture->study.datasets;
}

static int set_up(void **state)
{
    *state = calloc(1, sizeof(struct fixture));
    if (!*state)
        return -1;
    add_run(*state, "1", "first");
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    portability_free(&fixture->portability);
    study_free(&fixture->study);
    results_free(&fixture->results);
    free(fixture);
    return 0;
}

static void a_total_is_all_cells_over_all_time_at_the_best_settings(void **state)
{
    static const struct row rows[] = {
        {"Toy", "opencl", 100, 10, .work_group = 64},
        {"Toy", "opencl", 100, 5, .work_group = 128},
        {"Toy", "opencl", 300, 20, .work_group = 64},
        {"Toy", "opencl", 300, 30, .work_group = 128},
    };
    add_rows(*state, rows, COUNT_OF(rows));
    const struct dataset *dataset = build(*state);
    const struct total total =
        choice_total(&(struct choice){.series = dataset->platforms->series}, dataset);
    assert_near(total_rate(&total).median, 400.0 / (10 + 10));
    assert_near(total_rate(&total).low, 10);
    assert_near(total_rate(&total).high, 40);
}

static void a_choice_set_covers_only_the_tasks_that_all_have(void **state)
{
    static const struct row rows[] = {
        {"Toy", "opencl", 100, 10, .work_group = 64},
        {"Toy", "opencl", 300, 90, .work_group = 64},
        {"Toy", "opencl", 100, 12, .work_group = 128},
        {"Toy", "opencl", 300, 0, 128, STATUS_CRASHED},
        {"Toy", "opencl", 100, 0, 256, STATUS_UNSUPPORTED},
    };
    add_rows(*state, rows, COUNT_OF(rows));
    const struct dataset *dataset = build(*state);
    struct choice_set set;
    struct error error;
    assert_ok(choice_set_open(&set, dataset->platforms, &error), error);
    choice_set_add_values(&set, (struct choice){.series = dataset->platforms->series},
                          TUNABLE_WORK_GROUP);
    choice_set_total(&set, dataset);
    assert_int_equal(set.count, 2);
    assert_int_equal(set.task_count, 1);
    assert_near(total_rate(&set.items[0].total).median, 10);
    assert_near(total_rate(&set.items[1].total).median, 12);
    choice_set_close(&set);
}

static void the_metric_is_a_harmonic_mean_over_the_devices_that_were_measured(void **state)
{
    struct fixture *fixture = *state;
    add_record(fixture, (struct row){"A", "opencl", 100, .rate = 100})->ceiling_rate = 200;
    add_record(fixture, (struct row){"A", "vulkan", 100, .rate = 50})->ceiling_rate = 100;
    add_record(fixture, (struct row){"B", "opencl", 100, .rate = 10})->ceiling_rate = 100;
    add_record(fixture, (struct row){"B", "vulkan", 100, .rate = 40});
    add_record(fixture, (struct row){"B", "newcomer", 100, .rate = 20});
    build(fixture);

    const struct backend_portability *backend = fixture->portability.backends;
    assert_int_equal(fixture->portability.backend_count, 3);
    assert_string_equal(backend[0].example->backend, "opencl");
    assert_near(backend[0].metric[EFFICIENCY_APPLICATION], 2 / (1 + 4.0));
    assert_near(backend[0].metric[EFFICIENCY_ARCHITECTURAL], 2 / (2 + 10.0));
    assert_near(backend[1].metric[EFFICIENCY_APPLICATION], 2 / (2 + 1.0));
    assert_near(backend[1].metric[EFFICIENCY_ARCHITECTURAL], 2 / (4 + 2.5));
    assert_near(backend[2].metric[EFFICIENCY_APPLICATION], 0.5);
    assert_string_equal(backend[2].efficiencies[0].why_missing, "not tried");
}

static const struct backend_portability *backend_named(const struct fixture *fixture,
                                                       const char *name)
{
    const struct backend_portability *backend = fixture->portability.backends;
    while (strcmp(backend->example->backend, name) != 0)
        backend++;
    return backend;
}

static struct record *add_of_vendor(struct fixture *fixture, struct row row)
{
    struct record *record = add_record(fixture, row);
    record->device.vendor = strdup(row.device);
    record->device.type = strdup(strcmp(row.device, "CPU") == 0 ? "cpu" : "gpu");
    return record;
}

static void only_what_cannot_run_scores_zero(void **state)
{
    struct fixture *fixture = *state;
    add_of_vendor(fixture, (struct row){"A", "own", 100, 100, .work_group = 64})->is_native = true;
    add_of_vendor(fixture, (struct row){"A", "opencl", 100, 80, .work_group = 64});
    add_of_vendor(fixture, (struct row){"A", "vulkan", 100, 50, .work_group = 64});
    add_of_vendor(fixture, (struct row){"CPU", "simd", 100, .rate = 10});
    add_of_vendor(fixture, (struct row){"CPU", "opencl", 100, 0, 64, STATUS_SKIPPED});
    add_of_vendor(fixture, (struct row){"CPU", "vulkan", 100, 0, 64, STATUS_UNSUPPORTED});
    add_run(fixture, "2", "second")->unavailable = cJSON_Parse("[{\"backend\": \"opencl\"}]");
    add_of_vendor(fixture, (struct row){"B", "vulkan", 100, 5, .work_group = 64});
    build(fixture);

    const struct backend_portability *opencl = backend_named(fixture, "opencl");
    assert_near(opencl->metric[EFFICIENCY_APPLICATION], 0.8);
    assert_string_equal(opencl->efficiencies[1].why_missing, "no driver");
    assert_string_equal(opencl->efficiencies[2].why_missing, "skipped for time");
    assert_near(backend_named(fixture, "vulkan")->metric[EFFICIENCY_APPLICATION], 0);
    assert_string_equal(backend_named(fixture, "simd")->efficiencies[0].why_zero, "for CPUs only");
    assert_string_equal(backend_named(fixture, "own")->efficiencies[1].why_zero,
                        "for another vendor");
    assert_string_equal(backend_named(fixture, "own")->efficiencies[2].why_zero, "not for CPUs");
}

static void a_selected_kernel_is_still_measured_against_the_fastest_of_all(void **state)
{
    struct fixture *fixture = *state;
    add_record(fixture, (struct row){"A", "opencl", 100, .rate = 1})->kernel = strdup("own");
    add_record(fixture, (struct row){"B", "opencl", 100, .rate = 40})->kernel = strdup("portable");
    struct record *tuned = add_record(fixture, (struct row){"B", "opencl", 100, .rate = 100});
    tuned->kernel = strdup("own");
    tuned->ceiling_rate = 200;
    fixture->options.kernels = (struct text_list){{"portable"}, 1};
    assert_int_equal(build(fixture)->platform_count, 1);
    assert_near(fixture->portability.backends->metric[EFFICIENCY_APPLICATION], 0.4);
    assert_near(fixture->portability.backends->metric[EFFICIENCY_ARCHITECTURAL], 0.2);
}

static struct record *add_threaded(struct fixture *fixture, struct row row, int threads,
                                   double ceiling_rate)
{
    struct record *record = add_record(fixture, row);
    record->device.id = strdup("cpu");
    record->tunables[TUNABLE_THREADS] = threads;
    record->ceiling_rate = ceiling_rate;
    return record;
}

static void the_ceiling_is_of_the_same_workload_and_threads(void **state)
{
    struct fixture *fixture = *state;
    add_threaded(fixture, (struct row){"Toy", "scalar", 100, .rate = 1}, 0, NAN);
    add_threaded(fixture, (struct row){"Toy", "simd", 100, .rate = 10}, 1, 20);
    add_threaded(fixture, (struct row){"Toy", "simd", 100, .rate = 5}, 4, 100);
    add_threaded(fixture, (struct row){"Toy", "simd", 300, .rate = 50}, 4, 100);
    add_threaded(fixture, (struct row){"Toy", "opencl", 100, 2, .work_group = 64}, 0, 4);
    add_threaded(fixture, (struct row){"Toy", "newcomer", 100, .rate = 2}, 2, NAN);
    replace(&add_threaded(fixture, (struct row){"Toy", "simd", 7, .rate = 1}, 1, 999)->dataset_id,
            "other");
    build(fixture);
    const struct backend_portability *backend = fixture->portability.backends;
    assert_near(backend[0].metric[EFFICIENCY_ARCHITECTURAL], 1 / 20.0);
    assert_near(backend[1].metric[EFFICIENCY_ARCHITECTURAL], (5 + 3.0) / (10 + 6));
    assert_near(backend[1].efficiencies->ceiling_rate, 400.0 / (5 + 3));
    assert_near(backend[2].metric[EFFICIENCY_ARCHITECTURAL], 2 / 100.0);
    assert_true(isnan(backend[3].metric[EFFICIENCY_ARCHITECTURAL]));
}

static void a_failed_query_is_no_support_but_a_skipped_one_is(void **state)
{
    static const struct row rows[] = {
        {"Toy", "scalar", 100, .rate = 1}, {"Toy", "scalar", 300, .status = STATUS_SKIPPED},
        {"Toy", "simd", 100, .rate = 10},  {"Toy", "simd", 300, .rate = 50},
        {"Toy", "vulkan", 100, .rate = 5}, {"Toy", "vulkan", 300, .status = STATUS_WRONG},
    };
    struct fixture *fixture = *state;
    add_rows(fixture, rows, COUNT_OF(rows));
    build(fixture);
    const struct backend_portability *backend = fixture->portability.backends;
    assert_near(backend[0].metric[EFFICIENCY_APPLICATION], 0.1);
    assert_true(isnan(backend[0].metric[EFFICIENCY_ARCHITECTURAL]));
    assert_near(backend[2].metric[EFFICIENCY_APPLICATION], 0);
    assert_string_equal(backend[2].efficiencies[0].why_zero, "wrong");
}

static void a_run_has_one_dataset_for_each_database(void **state)
{
    struct fixture *fixture = *state;
    add_record(fixture, (struct row){"Toy", "simd", 100, .rate = 1});
    add_record(fixture, (struct row){"Toy", "simd", 200, .rate = 1});
    replace(&add_record(fixture, (struct row){"Toy", "simd", 300, .rate = 1})->dataset_id, "other");
    replace(&add_record(fixture, (struct row){"Toy", "simd", 200, .rate = 1})->workload_id, "twin");
    assert_int_equal(build(fixture)->task_count, 3);
    assert_int_equal(fixture->study.dataset_count, 2);
}

static void add_query(struct fixture *fixture, uint64_t length, const char *id)
{
    replace(&add_record(fixture, (struct row){"Toy", "simd", length, .rate = 1})->workload_id, id);
}

static void runs_with_lookalike_queries_are_not_mixed(void **state)
{
    struct fixture *fixture = *state;
    add_query(fixture, 100, "a, seed 1");
    add_query(fixture, 200, "d, seed 1");
    add_run(fixture, "2", "second");
    add_query(fixture, 300, "e, seed 2");
    add_run(fixture, "3", "third");
    add_query(fixture, 100, "b, seed 2");
    add_query(fixture, 200, "c, seed 2");
    add_query(fixture, 300, "e, seed 2");
    const struct dataset *datasets = build(fixture);
    assert_int_equal(fixture->study.dataset_count, 2);
    assert_int_equal(datasets[0].platform_count, 2);
    assert_int_equal(datasets[0].task_count, 3);
    assert_int_equal(datasets[1].task_count, 2);
    for (size_t i = 0; i < 2; i++) {
        assert_non_null(strstr(datasets[0].tasks[i]->workload_id, "seed 2"));
        assert_non_null(strstr(datasets[1].tasks[i]->workload_id, "seed 1"));
    }
}

static void the_latest_run_stands_even_if_it_is_slower(void **state)
{
    struct fixture *fixture = *state;
    add_record(fixture, (struct row){"Toy", "simd", 100, .rate = 9})->checksum = strdup("a");
    add_run(fixture, "2", "first");
    add_record(fixture, (struct row){"Toy", "simd", 100, .rate = 7})->checksum = strdup("b");
    add_run(fixture, "3", "first");
    add_record(fixture, (struct row){"Toy", "simd", 100, .status = STATUS_SKIPPED});
    const struct series *series = build(fixture)->platforms->series;
    assert_int_equal(series->entry_count, 1);
    assert_near(series->entries->record->rate.median, 7);
    assert_int_equal(fixture->study.replacement_count, 2);
    assert_int_equal(fixture->study.conflict_count, 1);
}

static void add_on_hardware(struct fixture *fixture, const char *name, const char *backend,
                            const char *id)
{
    struct record *record =
        add_record(fixture, (struct row){name, backend, 100, 1, .work_group = 64});
    record->device.id = strdup(id);
}

static void devices_are_hardware_and_have_names_of_their_own(void **state)
{
    struct fixture *fixture = *state;
    add_on_hardware(fixture, "Toy", "opencl", "slot 1");
    add_on_hardware(fixture, "Toy through another API", "vulkan", "slot 1");
    add_on_hardware(fixture, "Toy", "opencl", "slot 2");
    add_on_hardware(fixture, "Pretend driver", "vulkan", "cpu");
    add_run(fixture, "2", "second");
    add_on_hardware(fixture, "Toy", "opencl", "slot 1");

    const struct dataset *dataset = build(fixture);
    static const char *const names[] = {"Toy #1 on first", "Toy #2 on first", "Toy on second",
                                        "Made-up CPU"};
    assert_int_equal(dataset->platform_count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(dataset->platforms[i].device->name, names[i]);
    assert_int_equal(dataset->platforms[0].series_count, 2);
    assert_string_equal(dataset->platforms[3].series->implementation->label, "vulkan on the CPU");
}

static void add_shard(struct fixture *fixture, const char *id, const char *host)
{
    struct run *run = add_run(fixture, id, host);
    run->plan_id = strdup("plan");
    run->shard_count = 8;
}

static struct record *add_batch(struct fixture *fixture, int batch, uint64_t length,
                                const char *gpu)
{
    struct record *record = add_record(fixture, (struct row){"Toy", "opencl", length, .rate = 1});
    record->batch = batch;
    record->device.id = strdup(gpu);
    record->device.ordinal = 1;
    return record;
}

static void shards_on_like_gpus_make_one_series(void **state)
{
    struct fixture *fixture = *state;
    static const char *const gpus[] = {"a", "b", "c", "d"};
    for (int i = 0; i < 4; i++) {
        add_shard(fixture, gpus[i], i < 2 ? "node1" : "node2");
        add_batch(fixture, i + 1, 100 + (uint64_t)i, gpus[i]);
    }
    const struct dataset *dataset = build(fixture);
    assert_int_equal(dataset->platform_count, 1);
    assert_int_equal(dataset->platforms->series->entry_count, 4);
}

/* The plan has batches 1 to 3 on its first GPU, and 4 to 6 on its second. */
static void shards_that_see_two_gpus_make_two_devices(void **state)
{
    struct fixture *fixture = *state;
    add_shard(fixture, "only the second GPU", "node3");
    add_batch(fixture, 4, 100, "e")->device.ordinal = 2;
    add_shard(fixture, "ids that rise", "node1");
    add_batch(fixture, 1, 100, "a");
    add_batch(fixture, 5, 200, "b")->device.ordinal = 2;
    add_shard(fixture, "ids that fall", "node2");
    add_batch(fixture, 2, 200, "d");
    add_batch(fixture, 3, 300, "d");
    add_batch(fixture, 6, 300, "c")->device.ordinal = 2;
    const struct dataset *dataset = build(fixture);
    assert_int_equal(fixture->study.replacement_count, 0);
    assert_int_equal(dataset->platform_count, 2);
    for (int i = 0; i < 6; i++)
        assert_int_equal(dataset->platforms[i / 3].entries[i % 3].record->batch, i + 1);
}

static void a_run_that_sees_two_gpus_keeps_them_apart_beside_shards(void **state)
{
    struct fixture *fixture = *state;
    add_shard(fixture, "2", "first");
    add_batch(fixture, 1, 100, "a");
    add_shard(fixture, "3", "first");
    add_batch(fixture, 2, 200, "b");
    add_run(fixture, "4", "first");
    add_batch(fixture, 1, 300, "a");
    add_batch(fixture, 2, 300, "b");
    const struct dataset *dataset = build(fixture);
    assert_int_equal(dataset->platform_count, 2);
    assert_int_equal(dataset->platforms[0].entry_count, 3);
    assert_int_equal(dataset->platforms[1].entry_count, 1);
}

int main(void)
{
#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_total_is_all_cells_over_all_time_at_the_best_settings),
        TEST(a_choice_set_covers_only_the_tasks_that_all_have),
        TEST(the_metric_is_a_harmonic_mean_over_the_devices_that_were_measured),
        TEST(only_what_cannot_run_scores_zero),
        TEST(a_selected_kernel_is_still_measured_against_the_fastest_of_all),
        TEST(the_ceiling_is_of_the_same_workload_and_threads),
        TEST(a_failed_query_is_no_support_but_a_skipped_one_is),
        TEST(a_run_has_one_dataset_for_each_database),
        TEST(runs_with_lookalike_queries_are_not_mixed),
        TEST(the_latest_run_stands_even_if_it_is_slower),
        TEST(devices_are_hardware_and_have_names_of_their_own),
        TEST(shards_on_like_gpus_make_one_series),
        TEST(shards_that_see_two_gpus_make_two_devices),
        TEST(a_run_that_sees_two_gpus_keeps_them_apart_beside_shards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

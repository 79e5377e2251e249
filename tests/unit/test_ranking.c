/* The ranking that `run --ranking` prints. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/present/text/ranking.h"
#include "tests/support/test.h"

/* A rate of 0 is a skip. */
static void add(struct results *results, const char *backend, uint64_t dataset_size, int work_group,
                double short_rate, double long_rate)
{
    for (int task = 0; task < 2; task++) {
        struct error error;
        struct record *record = results_add_record(results, &error);
        const double rate = task ? long_rate : short_rate;
        assert_true(asprintf(&record->dataset_id, "%d", (int)dataset_size) > 0);
        assert_true(asprintf(&record->workload_id, "%d-%d", (int)dataset_size, task) > 0);
        record->workload = strdup("smith-waterman");
        record->unit = strdup("GCUPS");
        record->backend = strdup(backend);
        record->device.name = strdup(strcmp(backend, "cuda") == 0 ? "GPU" : "CPU");
        record->kernel = strdup("k");
        record->dataset_size = record->work = dataset_size;
        record->tunables[TUNABLE_WORK_GROUP] = work_group;
        record->status = rate > 0 ? STATUS_OK : STATUS_SKIPPED;
        record->rate.median = rate;
    }
}

static void each_device_is_ranked_by_its_best_whole_row(void **state)
{
    (void)state;
    struct results results = {0};
    add(&results, "scalar", 10, 0, 1, 1);
    add(&results, "scalar", 1000, 0, 2, 0);
    add(&results, "simd", 10, 0, 200, 200);
    add(&results, "simd", 1000, 0, 300, 300);
    add(&results, "opencl", 10, 64, 0, 5);
    add(&results, "vulkan", 10, 64, 0, 0);
    results.records[results.record_count - 1].reduced.rate = 0.5;
    results.records[results.record_count - 1].reduced.share = 0.02;
    add(&results, "cuda", 10, 64, 100, 100);
    add(&results, "cuda", 1000, 64, 3000, 6000);
    add(&results, "cuda", 1000, 128, 3500, 3500);

    struct error error;
    char text[1024] = "";
    FILE *file = tmpfile();
    const int saved = dup(STDOUT_FILENO);
    fflush(stdout);
    dup2(fileno(file), STDOUT_FILENO);
    const bool ok = ranking_print(&results, &error);
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    assert_ok(ok, error);
    assert_true(pread(fileno(file), text, sizeof text - 1, 0) > 0);
    assert_string_equal(
        text,
        "   GCUPS  backend  device     residues  best setting\n"
        "   4,000  cuda     GPU           1,000  k, work-group 64\n"
        "     300  simd     CPU           1,000  k\n"
        "    5.00  opencl   CPU              10  k, work-group 64 (only 1 of 2 sizes)\n"
        "    1.00  scalar   CPU              10  k\n\n"
        "vulkan on CPU: 0.500 GCUPS on 2.00% of one query's work\n"
        "Skipped to keep within --budget: 4 of 18 configurations, on scalar, opencl, vulkan.\n");
    fclose(file);
    results_free(&results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_device_is_ranked_by_its_best_whole_row)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

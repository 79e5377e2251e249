/* What the GPU search decides before it touches a device, for devices that we do not have. */
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/identity.h"
#include "backends/vulkan/timestamps.h"
#include "kernels/smith_waterman/gpu/schedule.h"
#include "support/basics.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

static void timestamps_are_scaled_and_unwrapped(void **state)
{
    (void)state;
    assert_int_equal(lround(timestamp_span_s(1000, 3000, 64, 52.083) * 1e9), 104166);
    assert_int_equal(lround(timestamp_span_s(0xfffffff0, 0x10, 32, 1) * 1e9), 32);
    assert_int_equal(lround(timestamp_span_s(0xffffffff0, 0xabc000000010, 36, 10) * 1e9), 320);
    assert_true(isnan(timestamp_span_s(1000, 3000, 0, 1)));
}

static void the_subgroup_size_is_the_smallest_roomy_one(void **state)
{
    (void)state;
    assert_int_equal(choose_subgroup_size(4 | 8 | 16 | 32 | 64, 0), 8);
    assert_int_equal(choose_subgroup_size(32 | 64, 0), 32);
    assert_int_equal(choose_subgroup_size(32 | 64, 64), 64);
    assert_int_equal(choose_subgroup_size(32 | 64, 16), 32);
    assert_int_equal(choose_subgroup_size(4, 0), 4);
    assert_int_equal(choose_subgroup_size(0, 0), 0);
}

/* Vulkan promises no more than this. */
static const struct device_info smallest_gpu = {
    .max_work_group = 128, .local_memory_bytes = 16384, .features = FEATURE_INT16};

static void default_shapes_fit_the_smallest_gpu(void **state)
{
    (void)state;
    struct error error;
    struct device_info device = smallest_gpu;
    for (device.shuffle_width = 4; device.shuffle_width <= 128; device.shuffle_width *= 2) {
        struct shape_request requests[] = {
            {gpu_kernel_find(&device, "auto", &error), .may_shuffle = true},
            {.kernel = &portable_kernel},
            shape_for_rescoring(&device)};
        for (size_t i = 0; i < COUNT_OF(requests); i++) {
            struct shape shape;
            requests[i].letters = LETTERS_MAX + 1;
            requests[i].query_length = 5478;
            assert_ok(shape_choose(&device, &requests[i], &shape, &error), error);
            assert_in_range(shape.work_group, 1, 128);
            assert_in_range(requests[i].letters * shape_entries(&shape) * shape.lanes * 16, 1,
                            16384);
            assert_true(!shape.shuffles || shape.lanes <= device.shuffle_width);
        }
    }
}

static struct device_info described_gpu(uint32_t vendor_id, const char *driver, int units)
{
    struct device_info device = {.type = "gpu",
                                 .compute_units = units,
                                 .max_work_group = 1024,
                                 .local_memory_bytes = 64 << 10,
                                 .vendor_id = vendor_id,
                                 .features = FEATURE_INT16 | FEATURE_FP16,
                                 .shuffle_width = 32};
    SET_TEXT(device.driver, "%s", driver);
    estimate_resident_lanes(&device, false);
    return device;
}

static struct shape default_shape(const struct device_info *device, const char *kernel,
                                  size_t query_length)
{
    struct error error;
    const struct shape_request request = {gpu_kernel_find(device, kernel, &error),
                                          .may_shuffle = true, .query_length = query_length,
                                          .letters = 24};
    struct shape shape;
    assert_ok(shape_choose(device, &request, &shape, &error), error);
    return shape;
}

static void two_default_work_groups_fit_one_of_amds_units(void **state)
{
    (void)state;
    struct device_info device = described_gpu(VENDOR_AMD, "ROCm", 104);
    const char *const kernels[] = {"int16", "fp16", "portable"};
    for (device.shuffle_width = 32; device.shuffle_width <= 64; device.shuffle_width *= 2)
        for (size_t k = 0; k < COUNT_OF(kernels); k++)
            for (size_t length = 5; length < 6000; length += 5) {
                const struct shape shape = default_shape(&device, kernels[k], length);
                assert_in_range(24 * shape_entries(&shape) * shape.lanes * 16, 1, 32 << 10);
            }
}

/* An Arc A770 has 512 execution units in 32 sub-slices, which are twice the size of older ones. */
static void intels_units_are_read_as_each_driver_counts_them(void **state)
{
    (void)state;
    assert_int_equal(
        described_gpu(VENDOR_INTEL, "Intel(R) OpenCL Graphics 24.35", 512).resident_lanes, 32768);
    assert_int_equal(described_gpu(VENDOR_INTEL, "rusticl 24.2", 32).resident_lanes, 16384);
}

static void a_work_group_loops_as_one_where_sub_groups_may_not_rejoin(void **state)
{
    (void)state;
    struct device_info device = described_gpu(VENDOR_AMD, "radv", 60);
    assert_int_equal(default_shape(&device, "int16", 1000).cohort, 32);
    device.shuffles_need_even_loops = true;
    const struct shape shape = default_shape(&device, "int16", 1000);
    assert_true(shape.shuffles);
    assert_int_equal(shape.cohort, shape.work_group);
}

static void too_much_local_memory_is_refused(void **state)
{
    (void)state;
    const struct shape_request request = {&portable_kernel,    128,          64, 32,
                                          .query_length = 144, .letters = 24};
    struct shape shape;
    struct error error;
    assert_false(shape_choose(&smallest_gpu, &request, &shape, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "limit is 16384"));
}

/* Schedules `pairs` pairs of `steps` each, the first `long_pairs` of them fifty times as long. */
static struct schedule schedule_of(uint32_t pairs, uint32_t steps, uint32_t long_pairs,
                                   size_t query_length, struct shape shape)
{
    struct chunk chunk = {.pair_count = pairs, .pair_starts = test_calloc(pairs + 1, 4)};
    for (uint32_t i = 0; i < pairs; i++)
        chunk.pair_starts[i + 1] = chunk.pair_starts[i] + (i < long_pairs ? 50 * steps : steps);
    struct error error;
    shape.kernel = gpu_kernel_find(&smallest_gpu, "int16", &error);
    const struct schedule_request request = {&chunk,
                                             .pair_count = pairs,
                                             .shape = &shape,
                                             .query_length = query_length,
                                             .highest_score = 11 * (int64_t)query_length,
                                             .gap_extend = 2,
                                             .resident_lanes = 1 << 20,
                                             .max_work_groups = 65535,
                                             .max_segment_steps = 16384};
    struct schedule schedule = {0};
    assert_ok(schedule_build(&schedule, &request, &error), error);
    test_free(chunk.pair_starts);
    return schedule;
}

/* Pairs of one length, for one job in a work-group of 32 lanes. */
static struct schedule schedule_pairs(uint32_t pairs, uint32_t steps, size_t query_length,
                                      bool shuffles)
{
    return schedule_of(pairs, steps, 0, query_length,
                       (struct shape){NULL, 32, 32, 16, shuffles, .cohort = 32});
}

static void no_dispatch_has_over_65535_work_groups(void **state)
{
    (void)state;
    struct schedule schedule = schedule_pairs(150000, 200, 144, true);
    size_t total = 0;
    for (size_t i = 0; i < schedule.dispatch_count; i++) {
        assert_in_range(schedule.dispatches[i].work_groups, 1, 65535);
        total += schedule.dispatches[i].work_groups;
    }
    assert_true(total > 65535);
    assert_int_equal(total, schedule.job_count);
    schedule_free(&schedule);
}

static void a_long_pair_is_cut_into_short_submissions_with_many_tiles(void **state)
{
    (void)state;
    struct schedule schedule = schedule_pairs(1, 250000, 1000000, true);
    uint32_t unsubmitted_steps = 0, widest = 0;
    for (size_t i = 0; i < schedule.dispatch_count; i++) {
        unsubmitted_steps += schedule.dispatches[i].parameters.segment_steps;
        assert_in_range(unsubmitted_steps, 1, 8192);
        if (schedule.dispatches[i].splits)
            unsubmitted_steps = 0;
        widest = MAX(widest, schedule.dispatches[i].work_groups);
    }
    assert_true(widest > 500);
    schedule_free(&schedule);
}

/* The device has room for 32,768 jobs, so each of 25,000 is 1.3 times the fair share. */
static void only_shuffles_tolerate_a_job_over_its_share(void **state)
{
    (void)state;
    struct schedule shuffling = schedule_pairs(25000, 4000, 3000, true);
    struct schedule waiting = schedule_pairs(25000, 4000, 3000, false);
    assert_int_equal(shuffling.state_bytes, 0);
    assert_true(waiting.state_bytes > 0);
    schedule_free(&shuffling);
    schedule_free(&waiting);
}

/* A query of 400 spans at most 650 steps. */
static void few_long_pairs_are_cut_finer_than_many(void **state)
{
    (void)state;
    const struct shape shape = {NULL, 32, 32, 16, true, .cohort = 32};
    struct schedule few = schedule_of(30000, 100, 2, 400, shape),
                    many = schedule_of(30000, 100, 3000, 400, shape);
    assert_in_range(few.jobs[0].steps, 651, 800);
    assert_int_equal(few.jobs[1].first_step, few.jobs[0].steps - 650);
    assert_int_equal(many.jobs[0].steps, 1300);
    schedule_free(&few);
    schedule_free(&many);
}

static void long_jobs_are_dealt_out_four_to_a_work_group(void **state)
{
    (void)state;
    struct schedule schedule =
        schedule_of(80000, 100, 12, 5000, (struct shape){NULL, 512, 32, 16, true, .cohort = 32});
    uint64_t steps = 0;
    for (size_t i = 0; i < schedule.job_count; i++) {
        assert_int_equal(schedule.jobs[i].steps == 5000, i < 48 && i % 16 < 4);
        steps += schedule.jobs[i].steps;
    }
    assert_int_equal(steps, 100 * (80000 + 49 * 12));
    assert_int_equal(schedule.dispatches->parameters.long_blocks, 3);
    schedule_free(&schedule);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timestamps_are_scaled_and_unwrapped),
        cmocka_unit_test(the_subgroup_size_is_the_smallest_roomy_one),
        cmocka_unit_test(default_shapes_fit_the_smallest_gpu),
        cmocka_unit_test(two_default_work_groups_fit_one_of_amds_units),
        cmocka_unit_test(intels_units_are_read_as_each_driver_counts_them),
        cmocka_unit_test(a_work_group_loops_as_one_where_sub_groups_may_not_rejoin),
        cmocka_unit_test(too_much_local_memory_is_refused),
        cmocka_unit_test(no_dispatch_has_over_65535_work_groups),
        cmocka_unit_test(a_long_pair_is_cut_into_short_submissions_with_many_tiles),
        cmocka_unit_test(only_shuffles_tolerate_a_job_over_its_share),
        cmocka_unit_test(few_long_pairs_are_cut_finer_than_many),
        cmocka_unit_test(long_jobs_are_dealt_out_four_to_a_work_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

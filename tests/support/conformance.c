#include "tests/support/conformance.h"

#include <math.h>
#include <string.h>

#include "kernels/dialects/shuffles.h"
#include "support/basics.h"
#include "support/random.h"
#include "tests/support/test.h"

enum {
    WORDS = 1024, /* in each buffer */
    BYTES = WORDS * sizeof(uint32_t),
    ALIGNED_WORDS = COMPUTE_BINDING_ALIGNMENT / sizeof(uint32_t),
    WORK_GROUP = 32,
};

struct fixture {
    const struct backend *backend;
    int driver;
    struct device_caps caps;

    struct compute *compute;
    struct compute_buffer a, b, c; /* each word starts as its own place */
    struct recording recording;
    struct error error;
};

#define assert_done(call) assert_ok(call, f->error)

static struct view at(const struct compute_buffer *buffer, size_t word)
{
    return (struct view){buffer, word * sizeof(uint32_t)};
}

static int set_up(void **state)
{
    struct fixture *f = *state;
    assert_done(f->compute = f->backend->open(f->driver, 0, &f->caps, &f->error));
    uint32_t places[WORDS];
    for (uint32_t i = 0; i < WORDS; i++)
        places[i] = i;
    assert_done(compute_upload(f->compute, &f->a, places, BYTES, &f->error) &&
                compute_upload(f->compute, &f->b, places, BYTES, &f->error) &&
                compute_upload(f->compute, &f->c, places, BYTES, &f->error));
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *f = *state;
    recording_free(f->compute, &f->recording);
    compute_release(f->compute, &f->a);
    compute_release(f->compute, &f->b);
    compute_release(f->compute, &f->c);
    f->backend->close(f->compute);
    return 0;
}

static double run(struct fixture *f)
{
    double device_s;
    assert_done(compute_run(f->compute, &f->recording, &device_s, &f->error));
    return device_s;
}

static const uint32_t *read_words(struct fixture *f, struct view from, size_t count)
{
    const uint32_t *words = compute_read(f->compute, from, count * sizeof *words, &f->error);
    assert_done(words);
    return words;
}

/* The words run from `first` in steps of `step`. */
static void assert_words(struct fixture *f, struct view from, size_t count, uint32_t first,
                         uint32_t step)
{
    const uint32_t *words = read_words(f, from, count);
    for (uint32_t i = 0; i < count; i++)
        if (words[i] != first + i * step)
            fail_msg("word %u from byte %zu is %u, not %u", i, from.offset, words[i],
                     first + i * step);
}

static const struct compute_program *build(struct fixture *f, struct program_spec spec)
{
    const struct compute_program *program = compute_build(f->compute, &spec, &f->error);
    assert_done(program);
    return program;
}

static void record_affine(struct fixture *f, struct view to, struct view from, uint32_t count,
                          int32_t factor, uint32_t addend)
{
    const uint32_t parameters[] = {count, addend};
    const struct program_spec spec = {"tests/support/gpu/affine", .work_group = WORK_GROUP,
                                      .constants = {{"FACTOR", factor}}, .buffer_count = 2,
                                      .parameter_bytes = sizeof parameters};
    recording_dispatch(&f->recording, build(f, spec), DIVIDE_UP(count, WORK_GROUP),
                       (struct view[]){to, from}, parameters);
}

static void compute_writes_and_reads_keep_to_their_range(void **state)
{
    struct fixture *f = *state;
    assert_done(compute_write(f->compute, at(&f->a, 5), (uint32_t[]){70, 80, 90}, 12, &f->error));
    assert_words(f, at(&f->a, 0), 5, 0, 1);
    assert_words(f, at(&f->a, 5), 3, 70, 10);
    assert_words(f, at(&f->a, 8), WORDS - 8, 8, 1);
}

/* Larger than any piece that an adapter stages at once. */
static void compute_large_writes_arrive_whole(void **state)
{
    struct fixture *f = *state;
    const uint32_t count = 5 << 20;
    uint32_t *words = test_malloc(count * sizeof *words);
    for (uint32_t i = 0; i < count; i++)
        words[i] = 3 * i;
    assert_done(compute_reserve(f->compute, &f->a, (count + 1) * sizeof *words, &f->error) &&
                compute_write(f->compute, at(&f->a, 1), words, count * sizeof *words, &f->error));
    test_free(words);
    assert_words(f, at(&f->a, 1), count, 0, 3);
}

static void compute_every_fill_of_a_recording_happens(void **state)
{
    struct fixture *f = *state;
    recording_fill(&f->recording, at(&f->a, 0), 0, BYTES);
    recording_fill(&f->recording, at(&f->b, 3), 0xdeadbeef, 8);
    recording_fill(&f->recording, at(&f->a, 1000), 7, 4);
    record_affine(f, at(&f->c, 0), at(&f->a, 0), 1000, 1, 5);
    run(f);
    assert_words(f, at(&f->a, 0), 1000, 0, 0);
    assert_words(f, at(&f->a, 1000), 1, 7, 0);
    assert_words(f, at(&f->b, 0), 3, 0, 1);
    assert_words(f, at(&f->b, 3), 2, 0xdeadbeef, 0);
    assert_words(f, at(&f->b, 5), 9, 5, 1);
    assert_words(f, at(&f->c, 0), 1000, 5, 0);
}

static void compute_each_command_sees_those_before_it(void **state)
{
    struct fixture *f = *state;
    record_affine(f, at(&f->b, 0), at(&f->a, 0), WORDS, 2, 1);
    recording_fill(&f->recording, at(&f->a, 0), 9, BYTES);
    recording_copy(&f->recording, at(&f->c, 1), at(&f->b, 10), 400);
    recording_split(&f->recording);
    recording_copy(&f->recording, at(&f->c, 101), at(&f->c, 1), 400);
    record_affine(f, at(&f->b, 0), at(&f->c, 0), WORDS, 3, 0);
    recording_copy(&f->recording, at(&f->c, 0), at(&f->a, 0), 4);
    run(f);
    assert_words(f, at(&f->b, 1), 100, 63, 6);
    assert_words(f, at(&f->b, 101), 100, 63, 6);
    assert_words(f, at(&f->b, 201), 50, 603, 3);
    assert_words(f, at(&f->c, 0), 1, 9, 0);
}

static void compute_bindings_start_at_their_offset(void **state)
{
    struct fixture *f = *state;
    record_affine(f, at(&f->b, 2 * (size_t)ALIGNED_WORDS), at(&f->a, ALIGNED_WORDS), 50, 2, 0);
    record_affine(f, at(&f->c, 0), at(&f->b, ALIGNED_WORDS), ALIGNED_WORDS + 51, 1, 0);
    run(f);
    assert_words(f, at(&f->c, 0), ALIGNED_WORDS, ALIGNED_WORDS, 1);
    assert_words(f, at(&f->c, ALIGNED_WORDS), 50, 2 * ALIGNED_WORDS, 2);
    assert_words(f, at(&f->c, ALIGNED_WORDS + 50), 1, 2 * ALIGNED_WORDS + 50, 0);
}

static void compute_thousands_of_dispatches_keep_their_own_parameters(void **state)
{
    struct fixture *f = *state;
    for (uint32_t turn = 0; turn < 2000; turn++) {
        record_affine(f, at(turn % 2 ? &f->a : &f->b, 0), at(turn % 2 ? &f->b : &f->a, 0), 8, 1,
                      turn);
        if (turn % 29 == 0)
            recording_split(&f->recording);
    }
    run(f);
    assert_words(f, at(&f->a, 0), 8, 1999 * 2000 / 2, 1);
}

static void compute_recordings_can_be_submitted_again_and_changed(void **state)
{
    struct fixture *f = *state;
    record_affine(f, at(&f->b, 0), at(&f->a, 0), 64, 2, 0);
    recording_copy(&f->recording, at(&f->a, 0), at(&f->b, 0), 256);
    for (int i = 0; i < 3; i++)
        run(f);
    assert_words(f, at(&f->a, 0), 64, 0, 8);

    assert_done(compute_reserve(f->compute, &f->b, 4 * (size_t)BYTES, &f->error));
    run(f);
    assert_words(f, at(&f->b, 0), 64, 0, 16);

    recording_fill(&f->recording, at(&f->c, 0), 4, 8);
    run(f);
    assert_words(f, at(&f->c, 0), 2, 4, 0);

    recording_clear(&f->recording);
    recording_fill(&f->recording, at(&f->c, 0), 6, 8);
    run(f);
    assert_words(f, at(&f->a, 0), 64, 0, 32);
    assert_words(f, at(&f->c, 0), 2, 6, 0);
}

static void compute_writes_overlap_a_submission_which_is_timed(void **state)
{
    struct fixture *f = *state;
    record_affine(f, at(&f->b, 0), at(&f->a, 0), WORDS, 2, 0);
    const double start_s = now_s();
    double device_s;
    assert_done(compute_submit(f->compute, &f->recording, &f->error) &&
                compute_write(f->compute, at(&f->c, 0), &(uint32_t){77}, 4, &f->error) &&
                compute_wait(f->compute, &device_s, &f->error));
    assert_true(isnan(device_s) || (device_s > 0 && device_s < now_s() - start_s));
    assert_words(f, at(&f->b, 0), WORDS, 0, 2);
    assert_words(f, at(&f->c, 0), 1, 77, 0);
}

static void compute_atomics_lose_nothing(void **state)
{
    struct fixture *f = *state;
    const int32_t lowest = -300;
    const struct program_spec spec = {"tests/support/gpu/atomics", .work_group = WORK_GROUP,
                                      .buffer_count = 2, .parameter_bytes = sizeof lowest};
    recording_fill(&f->recording, at(&f->a, 0), 0, BYTES);
    recording_fill(&f->recording, at(&f->b, 0), UINT32_MAX, BYTES);
    recording_dispatch(&f->recording, build(f, spec), WORDS / WORK_GROUP,
                       (struct view[]){at(&f->a, 0), at(&f->b, 0)}, &lowest);
    run(f);

    const int32_t *totals = (const int32_t *)read_words(f, at(&f->a, 0), 7);
    assert_int_equal(totals[0], WORDS * (WORDS - 1) / 2 + WORDS * lowest);
    assert_int_equal(totals[1], lowest);
    assert_int_equal(totals[2], lowest + WORDS - 1);
    if (!totals[6]) /* the dialect has a swap */
        assert_in_range(totals[3], 1, WORDS);
    assert_int_equal(totals[4], totals[3]); /* exactly one swap took place */
    assert_int_equal(totals[5], 0x1f);      /* four bits have five counts */
    bool has_ticket[WORDS] = {false};
    const uint32_t *tickets = read_words(f, at(&f->b, 0), WORDS);
    for (uint32_t i = 0; i < WORDS; i++) {
        assert_int_equal(tickets[i] / WORK_GROUP, i / WORK_GROUP);
        assert_false(has_ticket[tickets[i]]);
        has_ticket[tickets[i]] = true;
    }
}

static void check_reductions(struct fixture *f, const uint32_t *values, uint32_t size,
                             bool shuffles)
{
    const uint32_t groups = 3, factor = 1000;
    struct program_spec spec = {"tests/support/gpu/reductions", shuffles, size, .buffer_count = 3,
                                .parameter_bytes = sizeof factor};
    recording_clear(&f->recording);
    recording_dispatch(&f->recording, build(f, spec), groups,
                       (struct view[]){at(&f->a, 0), at(&f->b, 0), at(&f->c, 0)}, &factor);
    run(f);
    for (uint32_t first = 0; first < groups * size; first += size) {
        uint32_t sum = 0, place = first;
        for (uint32_t i = first; i < first + size; i++) {
            sum += values[i];
            place = values[i] > values[place] ? i : place;
        }
        assert_words(f, at(&f->b, first), size, sum * (1 + factor), 0);
        assert_words(f, at(&f->c, first), size, place, 0);
    }
}

static void compute_reductions_take_any_work_group_size(void **state)
{
    struct fixture *f = *state;
    uint32_t values[WORDS];
    struct random random = {1};
    for (size_t i = 0; i < WORDS; i++)
        values[i] = random_below(&random, 40);
    assert_done(compute_upload(f->compute, &f->a, values, BYTES, &f->error));
    static const uint32_t sizes[] = {1, 7, 100, 128};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        check_reductions(f, values, sizes[i], false);
    if (f->compute->device.shuffle_width)
        check_reductions(f, values, 2 * f->compute->device.shuffle_width, true);
}

static void compute_shuffles_work_where_they_are_offered(void **state)
{
    struct fixture *f = *state;
    const bool is_offered = f->compute->device.shuffle_width > 0;
    struct shuffle_check check = {0};
    assert_done(shuffles_check(&check, f->compute, &f->error));
    assert_string_equal(or_empty(check.trouble),
                        is_offered ? "" : "the driver offers no sub-group shuffles");
}

static void assert_refused(struct fixture *f, const char *cause)
{
    assert_false(compute_submit(f->compute, &f->recording, &f->error));
    if (!strstr(f->error.message, cause))
        fail_msg("\"%s\" does not say \"%s\"", f->error.message, cause);
    recording_clear(&f->recording);
}

static void compute_mistakes_never_reach_the_driver(void **state)
{
    struct fixture *f = *state;
    assert_refused(f, "nothing was recorded");
    recording_fill(&f->recording, at(&f->a, 1), 0, BYTES);
    assert_refused(f, "outside a buffer");
    recording_copy(&f->recording, at(&f->a, 1), at(&f->a, 0), 8);
    assert_refused(f, "overlaps itself");
    record_affine(f, at(&f->b, 1), at(&f->a, 0), 1, 1, 0);
    assert_refused(f, "not aligned");
    f->compute->device.max_work_groups = 1;
    record_affine(f, at(&f->b, 0), at(&f->a, 0), WORDS, 1, 0);
    assert_refused(f, "the device's limit is 1");

    const struct program_spec wide = {"tests/support/gpu/affine", .work_group = 1 << 20};
    assert_null(compute_build(f->compute, &wide, &f->error));
    assert_int_equal(f->error.kind, ERROR_UNSUPPORTED);
}

int run_conformance_tests(const struct backend *backend, int driver, const struct device_caps *caps)
{
    struct fixture fixture = {backend, driver, .caps = *caps};
#define TEST(function)                                                                             \
    cmocka_unit_test_prestate_setup_teardown(function, set_up, tear_down, &fixture)
    const struct CMUnitTest tests[] = {
        TEST(compute_writes_and_reads_keep_to_their_range),
        TEST(compute_large_writes_arrive_whole),
        TEST(compute_every_fill_of_a_recording_happens),
        TEST(compute_each_command_sees_those_before_it),
        TEST(compute_bindings_start_at_their_offset),
        TEST(compute_thousands_of_dispatches_keep_their_own_parameters),
        TEST(compute_recordings_can_be_submitted_again_and_changed),
        TEST(compute_writes_overlap_a_submission_which_is_timed),
        TEST(compute_atomics_lose_nothing),
        TEST(compute_reductions_take_any_work_group_size),
        TEST(compute_shuffles_work_where_they_are_offered),
        TEST(compute_mistakes_never_reach_the_driver),
    };
    return cmocka_run_group_tests_name("conformance", tests, NULL, NULL);
}

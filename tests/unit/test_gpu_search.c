/* The host's side of the GPU search, on a device that computes nothing. */
#include <string.h>

#include "support/basics.h"
#include "tests/mocks/null_gpu.h"
#include "tests/support/cases.h"
#include "tests/support/test.h"

enum {
    SUBJECTS = 3000,
    SCORES_BINDING = 6,
    OVERFLOWING_SUBJECT = 5,
    EXACT_SCORE = 40000,
};

struct fixture {
    struct search search;
    struct case_target target;
    struct loaded_search loaded;
    struct settings settings;
    struct run_report report;
    int32_t scores[SUBJECTS];
};

/* The second query is long enough to overflow 16 bits. */
static int set_up(void **state)
{
    static struct fixture fixture;
    const struct search_spec spec = {.query_lengths = (const long[]){100, 7000},
                                     .query_length_count = 2,
                                     .database_size = SUBJECTS,
                                     .matrix = "BLOSUM62",
                                     .gap_open = 10,
                                     .gap_extend = 2};
    struct error error;
    fixture = (struct fixture){.target = {&null_gpu_backend, .solver = &search_gpu_solver}};
    assert_ok(search_build(&fixture.search, &spec, &error), error);
    null_gpu = (struct null_gpu){0};
    *state = &fixture;
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *f = *state;
    search_unload(&f->loaded);
    search_free(&f->search);
    assert_int_equal(null_gpu.handles, 0);
    return 0;
}

static void load(struct fixture *f)
{
    search_load(&f->loaded, &f->target, &f->search.scoring, &f->search.queries,
                &f->search.database);
}

static bool configure(struct fixture *f, size_t query, struct error *error)
{
    const struct task task = search_task(&f->loaded, query);
    f->settings = (struct settings){0};
    return search_gpu_solver.configure(f->loaded.state, &task, &f->settings, error);
}

/* Leaves in the log only what happened on the clock. */
static bool run(struct fixture *f, size_t query, struct error *error)
{
    const struct task task = search_task(&f->loaded, query);
    null_gpu.log[0] = '\0';
    null_gpu.fills = null_gpu.dispatches = 0;
    f->report = (struct run_report){0};
    memset(f->scores, 0xff, sizeof f->scores);
    return search_gpu_solver.run(f->loaded.state, &task, f->scores, &f->report, error);
}

static void search(struct fixture *f, size_t query)
{
    struct error error;
    assert_ok(configure(f, query, &error) && run(f, query, &error), error);
}

static void the_clock_holds_one_profile_one_submission_and_one_read(void **state)
{
    struct fixture *f = *state;
    load(f);
    for (size_t turn = 0; turn < 4; turn++) {
        search(f, turn % 2);
        assert_string_equal(null_gpu.log, "WSAR");
        assert_int_equal(null_gpu.fills, 1);
        assert_true(null_gpu.dispatches > 0 && f->report.kernel_s == 1);
        assert_memory_equal(f->scores, (int32_t[SUBJECTS]){0}, sizeof f->scores);
    }
    null_gpu.log[0] = '\0';
    struct error error;
    assert_ok(configure(f, 0, &error), error);
    assert_null(strchr(null_gpu.log, 'B'));
}

static size_t count_programs(const struct fixture *f)
{
    size_t count = 0;
    const struct compute *compute = f->loaded.device;
    for (const struct compute_program *program = compute->programs; program;
         program = program->next)
        count++;
    return count;
}

static void every_program_is_started_when_the_queries_are_foreseen(void **state)
{
    struct fixture *f = *state;
    load(f);
    search_gpu_solver.foresee(f->loaded.state, &f->settings, false);
    const size_t count = count_programs(f);
    assert_int_equal(count, 3); /* one for each query, and one to rescore */
    search(f, 0);
    search(f, 1);
    assert_int_equal(count_programs(f), count);
}

static void a_schedule_that_was_built_ahead_is_the_usual_one(void **state)
{
    struct fixture *f = *state;
    load(f);
    search(f, 1);
    const size_t dispatches = null_gpu.dispatches;
    search_gpu_solver.foresee(f->loaded.state, &(struct settings){0}, true);
    search(f, 0);
    assert_true(null_gpu.dispatches < dispatches);
    search(f, 1);
    assert_int_equal(null_gpu.dispatches, dispatches);
}

static void a_build_that_fails_ahead_is_reported_to_whoever_needs_it(void **state)
{
    struct fixture *f = *state;
    load(f);
    null_gpu.failing_source = "int32";
    search_gpu_solver.foresee(f->loaded.state, &f->settings, true);
    search(f, 0);
    struct error error;
    assert_false(configure(f, 1, &error));
    assert_string_equal(error.message, "the null device cannot build this");
}

static void the_next_chunk_travels_while_one_is_searched(void **state)
{
    struct fixture *f = *state;
    f->target.caps.memory_bytes = 1 << 20;
    f->target.caps.work_groups = 1;
    load(f);
    search(f, 0);
    assert_true(f->search.database.residue_count > f->target.caps.memory_bytes);
    assert_in_range(null_gpu.peak_bytes, 1, f->target.caps.memory_bytes);
    assert_true(null_gpu.fills > 10);
    size_t overlapped = 0;
    for (const char *rest = null_gpu.log; (rest = strstr(rest, "SWWAR")); rest++)
        overlapped++;
    assert_int_equal(overlapped, null_gpu.fills - 1);
    assert_memory_equal(f->scores, (int32_t[SUBJECTS]){0}, sizeof f->scores);
}

static void overflow_one_subject(const struct compute_command *command)
{
    const bool is_wide = strstr(command->program->spec.source, "int32");
    int32_t *scores = null_gpu_memory(command->views[SCORES_BINDING]);
    scores[OVERFLOWING_SUBJECT] = is_wide ? EXACT_SCORE : INT16_MAX;
    scores[0] = is_wide ? 0 : 7;
}

static void only_a_subject_that_overflows_is_rescored(void **state)
{
    struct fixture *f = *state;
    null_gpu.on_dispatch = overflow_one_subject;
    load(f);
    search(f, 1);
    assert_int_equal(f->scores[OVERFLOWING_SUBJECT], EXACT_SCORE);
    assert_int_equal(f->scores[0], 7);
    assert_int_equal(f->report.tallies[TALLY_RESCORED], 1);
    assert_int_equal(null_gpu.fills, 1);

    struct error error;
    assert_ok(configure(f, 0, &error), error);
    assert_false(run(f, 0, &error));
    assert_string_equal(error.message, "the device gave a score that this query cannot reach");
}

static void rotate_rightly(const struct compute_command *command)
{
    uint32_t *taken = null_gpu_memory(command->views[0]);
    for (uint32_t i = 0; strstr(command->program->spec.source, "rotation") && i < 64; i++)
        taken[i] = i - i % 32 + (i + 31) % 32 + 1;
}

static void shuffles_that_work_are_used(void **state)
{
    struct fixture *f = *state;
    null_gpu.shuffle_width = 32;
    null_gpu.on_dispatch = rotate_rightly;
    load(f);
    search(f, 0);
    assert_string_equal(f->settings.exchange, "shuffle");
    assert_string_equal(f->settings.fallback, "");
}

static void shuffles_that_do_not_work_are_a_fallback_that_is_told(void **state)
{
    struct fixture *f = *state;
    null_gpu.shuffle_width = 32;
    load(f);
    search(f, 0);
    assert_string_equal(f->settings.exchange, "local-memory");
    assert_non_null(strstr(f->settings.fallback, "shuffles gave wrong values"));
}

static void costs_beyond_the_lanes_are_a_fallback_that_is_told(void **state)
{
    struct fixture *f = *state;
    f->search.scoring.gap_open = 20000;
    load(f);
    search(f, 0);
    assert_string_equal(f->settings.kernel, "int16");
    assert_non_null(strstr(f->settings.fallback, "32-bit ones are used"));
    assert_int_equal(f->report.tallies[TALLY_RESCORED], SUBJECTS);
}

static void automatic_sizes_keep_within_what_the_driver_allows_a_program(void **state)
{
    struct fixture *f = *state;
    null_gpu.program_work_group = 24;
    null_gpu.on_dispatch = overflow_one_subject;
    load(f);
    search(f, 1);
    assert_int_equal(f->settings.tunables[TUNABLE_WORK_GROUP], 16);
    assert_int_equal(f->scores[OVERFLOWING_SUBJECT], EXACT_SCORE);

    struct error error;
    null_gpu.log[0] = '\0';
    assert_ok(configure(f, 1, &error), error);
    assert_null(strchr(null_gpu.log, 'B'));

    double gcups;
    null_gpu.on_dispatch = NULL;
    assert_ok(search_gpu_solver.measure_ceiling(f->loaded.state, &gcups, &error), error);

    const struct task task = search_task(&f->loaded, 0);
    f->settings = (struct settings){.tunables[TUNABLE_WORK_GROUP] = 32};
    assert_false(search_gpu_solver.configure(f->loaded.state, &task, &f->settings, &error));
    assert_string_equal(error.message, "work-group size 32 is over this kernel's limit of 24");
}

static void a_failure_of_any_call_is_reported_and_leaks_nothing(void **state)
{
    struct fixture *f = *state;
    for (size_t call = 1;; call++) {
        null_gpu = (struct null_gpu){.on_dispatch = NULL, .shuffle_width = 32};
        load(f);
        null_gpu.calls = 0;
        null_gpu.failing_call = call;
        struct error error;
        bool ok = configure(f, 1, &error);
        null_gpu.on_dispatch = overflow_one_subject;
        ok = ok && run(f, 1, &error);
        if (null_gpu.calls < call)
            break;
        /* The one failure that is survived is that of building the probe of the shuffles. */
        if (ok)
            assert_non_null(strstr(f->settings.fallback, "cannot compile a program that shuffles"));
        else
            assert_string_equal(error.message, "the null device failed");
        search_unload(&f->loaded);
        assert_int_equal(null_gpu.handles, 0);
    }
    assert_true(null_gpu.calls > 30);
}

int main(void)
{
#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(the_clock_holds_one_profile_one_submission_and_one_read),
        TEST(every_program_is_started_when_the_queries_are_foreseen),
        TEST(a_schedule_that_was_built_ahead_is_the_usual_one),
        TEST(a_build_that_fails_ahead_is_reported_to_whoever_needs_it),
        TEST(the_next_chunk_travels_while_one_is_searched),
        TEST(only_a_subject_that_overflows_is_rescored),
        TEST(shuffles_that_work_are_used),
        TEST(shuffles_that_do_not_work_are_a_fallback_that_is_told),
        TEST(costs_beyond_the_lanes_are_a_fallback_that_is_told),
        TEST(automatic_sizes_keep_within_what_the_driver_allows_a_program),
        TEST(a_failure_of_any_call_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

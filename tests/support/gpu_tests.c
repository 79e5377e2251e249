#include "tests/support/gpu_tests.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/compute.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/random.h"
#include "tests/support/cases.h"
#include "tests/support/conformance.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

struct fixture {
    struct case_target target;
    struct device_list list;
    struct kernel_list kernels;
};

struct inputs {
    struct scoring scoring;
    struct sequence_set queries, database;
};

/* A query and random subjects. Every `period`th holds the query with a gap in it, at some offset.
 * The query is rich in W, so that from 240 residues on it overflows 11 bits. */
static struct inputs make_inputs(size_t query_length, size_t subjects, uint32_t longest,
                                 size_t period)
{
    struct inputs inputs = {.scoring = built_in_scoring("BLOSUM62", 10, 2)};
    const uint8_t w = (uint8_t)(strchr(inputs.scoring.letters, 'W') - inputs.scoring.letters);
    struct random random = {subjects};
    struct error error;
    uint8_t *query = allocate(2 * query_length + longest, 1, &error);
    assert_ok(query, error);
    for (size_t i = 0; i < query_length; i++)
        query[i] = random_below(&random, 3) ? w : (uint8_t)random_below(&random, 20);
    assert_ok(
        sequence_set_add(&inputs.queries, "query", (struct sequence){query, query_length}, &error),
        error);

    uint8_t *subject = query + query_length;
    for (size_t i = 0; i < subjects; i++) {
        const size_t spare = random_below(&random, longest), half = query_length / 2;
        const size_t length = spare + (i % period == 0 ? query_length : 0);
        for (size_t j = 0; j < length; j++)
            subject[j] = (uint8_t)random_below(&random, 20);
        if (i % period == 0) {
            const size_t gap = MIN(spare, 36),
                         start = random_below(&random, (uint32_t)(spare - gap + 1));
            memcpy(subject + start, query, half);
            memcpy(subject + start + half + gap, query + half, query_length - half);
        }
        assert_ok(sequence_set_add(&inputs.database, "subject", (struct sequence){subject, length},
                                   &error),
                  error);
    }
    free(query);
    return inputs;
}

static void free_inputs(struct inputs *inputs)
{
    sequence_set_free(&inputs->queries);
    sequence_set_free(&inputs->database);
}

static struct case_totals check_inputs(const struct case_target *target, const char *name,
                                       struct inputs inputs)
{
    const struct case_totals totals =
        check_search(target, name, &inputs.scoring, &inputs.queries, &inputs.database);
    free_inputs(&inputs);
    return totals;
}

static bool has_narrow_kernels(const struct fixture *fixture)
{
    return fixture->list.devices[0].features & FEATURE_INT16;
}

/* Every kernel that the device has. Few rows keep a CPU driver's compiler quick. */
static struct case_target with_every_kernel(const struct fixture *fixture,
                                            struct settings settings[KERNELS_MAX])
{
    const struct device_info *device = &fixture->list.devices[0];
    struct case_target target = fixture->target;
    target.settings = settings;
    for (int i = 0; i < fixture->kernels.count; i++)
        if (!fixture->kernels.items[i].unavailable[0]) {
            struct settings *next = &settings[target.settings_count++];
            *next = (struct settings){.tunables[TUNABLE_ROWS] = device->is_software ? 4 : 0};
            SET_TEXT(next->kernel, "%s", fixture->kernels.items[i].name);
        }
    assert_true(target.settings_count >= (has_narrow_kernels(fixture) ? 2 : 1));
    return target;
}

static bool has_vectors(const struct fixture *fixture)
{
    return strcmp(fixture->kernels.items[0].name, "vectors") == 0;
}

/* The default kernel and, where that is `vectors`, the best systolic one too. */
static struct case_target with_defaults(const struct fixture *fixture)
{
    static const struct settings defaults[] = {{.kernel = ""}, {.kernel = "int16"}};
    struct case_target target = fixture->target;
    target.settings = defaults;
    target.settings_count = 1 + has_vectors(fixture);
    return target;
}

static void every_kernel_is_exact_across_its_range(void **state)
{
    struct settings settings[KERNELS_MAX];
    const struct case_target target = with_every_kernel(*state, settings);
    assert_int_equal(check_cases(&target, CASES_TINY | CASES_RANGES).rescored > 0,
                     has_narrow_kernels(*state));
}

/* Each set of costs is a program of its own, and a CPU driver takes a second over each. There, only
 * the best systolic kernel gets them all, and `vectors`, which has one program. */
static void every_kernel_is_exact_at_any_cost(void **state)
{
    const struct fixture *fixture = *state;
    struct settings settings[KERNELS_MAX];
    struct case_target target = with_every_kernel(fixture, settings);
    if (fixture->list.devices[0].is_software) {
        target.only = "free";
        check_cases(&target, CASES_COSTS);
        target.only = NULL;
        target.settings_count = 1 + has_vectors(fixture);
    }
    check_cases(&target, CASES_COSTS);
}

static void default_settings_are_exact_at_any_length(void **state)
{
    const struct case_target target = with_defaults(*state);
    check_cases(&target, CASES_SHAPES | CASES_LONG | CASES_LARGE);
}

static void any_shape_is_exact(void **state)
{
    const struct fixture *fixture = *state;
    const struct settings shapes[] = {
        {.tunables = {1, 1, 2}},   {.tunables = {100, 0, 4}},
        {.tunables = {96, 32, 2}}, {.tunables = {64, 64, 2}},
        {.tunables = {64, 16, 2}}, {.tunables = {32, 2, 18}},
        {.tunables = {256, 4, 2}}, {"portable", .tunables = {24, 8, 6}},
    };
    struct case_target target = fixture->target;
    target.settings = shapes;
    target.settings_count = COUNT_OF(shapes);
    check_inputs(&target, "shapes", make_inputs(150, 70, 300, 9));
}

/* Hits lie anywhere in subjects that are many times longer than an alignment can be. */
static void pieces_of_long_subjects_miss_no_hit(void **state)
{
    struct settings settings[KERNELS_MAX];
    const struct case_target target = with_every_kernel(*state, settings);
    check_inputs(&target, "pieces", make_inputs(24, 40, 4000, 1));
}

/* Small enough for a simulator, yet with chunks, passes, segments and split dispatches. */
static void work_is_split_to_fit_low_limits(void **state)
{
    struct settings settings[KERNELS_MAX];
    struct case_target target = with_every_kernel(*state, settings);
    for (size_t i = 0; i < target.settings_count; i++) {
        settings[i].tunables[TUNABLE_WORK_GROUP] = 32;
        settings[i].tunables[TUNABLE_LANES] = 8;
        settings[i].tunables[TUNABLE_ROWS] = 4;
    }
    /* A driver that limits loops is not offered `vectors`. */
    target.settings += has_vectors(*state);
    target.settings_count -= has_vectors(*state);
    target.caps.work_groups = 2;
    target.caps.loop_turns = 17 * 256;
    target.caps.buffer_bytes = 24 << 10;
    check_inputs(&target, "low limits", make_inputs(70, 40, 90, 7));
}

static void a_database_larger_than_memory_is_streamed(void **state)
{
    struct case_target target = with_defaults(*state);
    target.caps.memory_bytes = 400 << 10;
    const struct inputs inputs = make_inputs(260, 3000, 300, 400);
    assert_true(inputs.database.residue_count > target.caps.memory_bytes);
    check_inputs(&target, "streaming", inputs);
}

/* With a second query, of 100,000 residues. The caller unloads it and then frees the inputs. */
static void load_small(struct loaded_search *loaded, const struct case_target *target,
                       struct inputs *inputs)
{
    static const uint8_t long_query[100000];
    struct error error;
    *inputs = make_inputs(150, 70, 300, 9);
    assert_ok(sequence_set_add(&inputs->queries, "long",
                               (struct sequence){long_query, sizeof long_query}, &error),
              error);
    search_load(loaded, target, &inputs->scoring, &inputs->queries, &inputs->database);
}

/* The probe must not hide broken shuffles: where the device has them, they are what runs. */
static void lanes_shuffle_wherever_the_device_can(void **state)
{
    const struct fixture *fixture = *state;
    const uint32_t asked = fixture->target.caps.subgroup_size;
    const bool can_shuffle = asked || fixture->list.devices[0].shuffle_width > 0;
    const struct settings settings = {.tunables = {64, 4, 4}},
                          portable = {"portable", .tunables = {64, 4, 4}};
    struct case_target target = fixture->target;
    target.settings = &settings;
    target.settings_count = 1;
    struct case_totals totals = check_inputs(&target, "exchange", make_inputs(150, 70, 300, 9));
    assert_int_equal(totals.shuffled, can_shuffle);
    assert_int_equal(totals.fallbacks, !can_shuffle && has_narrow_kernels(fixture));

    target.settings = &portable;
    totals = check_inputs(&target, "exchange", make_inputs(150, 70, 300, 9));
    assert_int_equal(totals.shuffled + totals.fallbacks, 0);
}

static void refusals_name_the_limit(void **state)
{
    const struct fixture *fixture = *state;
    const struct solver *solver = fixture->target.solver;
    const struct {
        struct settings settings;
        size_t query;
        const char *cause;
    } refusals[] = {
        {{.tunables = {fixture->list.devices[0].max_work_group + 1}}, 0, "the device's limit of"},
        {{.tunables = {64, 3}}, 0, "power of two"},
        {{.tunables = {100, 8}}, 0, "not a multiple of 8"},
        {{.tunables = {64, 8, 7}}, 0, "even number"},
        {{.kernel = "imaginary"}, 0, "no such kernel"},
        {{.kernel = "portable"}, 1, "the device's limit is 1048576"},
    };
    struct case_target target = fixture->target;
    target.caps.buffer_bytes = 1 << 20;
    struct inputs inputs;
    struct loaded_search loaded;
    load_small(&loaded, &target, &inputs);
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        struct settings settings = refusals[i].settings;
        struct error error;
        const struct task task = search_task(&loaded, refusals[i].query);
        assert_false(solver->configure(loaded.state, &task, &settings, &error));
        assert_int_equal(error.kind, ERROR_UNSUPPORTED);
        if (!strstr(error.message, refusals[i].cause))
            fail_msg("\"%s\" does not say \"%s\"", error.message, refusals[i].cause);
    }
    search_unload(&loaded);
    free_inputs(&inputs);
}

static void settings_times_and_ceiling_are_reported(void **state)
{
    const struct fixture *fixture = *state;
    const struct solver *solver = fixture->target.solver;
    struct inputs inputs;
    struct loaded_search loaded;
    load_small(&loaded, &fixture->target, &inputs);
    const struct task task = search_task(&loaded, 0);
    struct settings settings = {.tunables = {64, 4, 4, [TUNABLE_THREADS] = 5}};
    struct error error;
    assert_ok(solver->configure(loaded.state, &task, &settings, &error), error);
    print_message("%s ran %s with %s\n", fixture->list.devices[0].name, settings.kernel,
                  settings.exchange);
    assert_string_not_equal(settings.kernel, "");
    assert_int_equal(settings.tunables[TUNABLE_THREADS], 0);

    int32_t scores[70];
    struct run_report report = {.kernel_s = NAN, .transfer_s = NAN};
    const double start_s = now_s();
    assert_ok(solver->run(loaded.state, &task, scores, &report, &error), error);
    assert_true(report.kernel_s > 0 && report.kernel_s < now_s() - start_s);
    assert_true(report.transfer_s > 0);
    assert_true(report.underfilled);

    double ceiling_gcups = NAN;
    assert_ok(solver->measure_ceiling(loaded.state, &ceiling_gcups, &error), error);
    assert_true(isfinite(ceiling_gcups) && ceiling_gcups > 0);
    search_unload(&loaded);
    free_inputs(&inputs);
}

static bool find_device(struct fixture *fixture, struct error *error)
{
    struct case_target *target = &fixture->target;
    if (target->backend->missing)
        return fail_unsupported(error, "%s", target->backend->missing);
    for (int drivers = 1; target->driver < drivers; target->driver++) {
        if (!target->backend->list_devices(target->driver, &drivers, &fixture->list, error))
            return false;
        if (fixture->list.count > 0)
            return true;
    }
    return fail_unsupported(error, "no driver has a device");
}

/* Pieces of a long query, among them an empty one. The whole, which is among them, may overflow. */
static struct inputs make_many_queries(void)
{
    static const size_t lengths[] = {70, 1, 64, 0, 33, 65, 300, 20, 69, 5};
    struct inputs inputs = make_inputs(300, 31, 900, 4);
    struct sequence_set pieces = {0};
    struct error error;
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const uint8_t *start = inputs.queries.residues + i * (300 - lengths[i]) / COUNT_OF(lengths);
        assert_ok(sequence_set_add(&pieces, "piece", (struct sequence){start, lengths[i]}, &error),
                  error);
    }
    sequence_set_free(&inputs.queries);
    inputs.queries = pieces;
    return inputs;
}

/* With several passes, and then with segments and split dispatches too. */
static void foreseen_queries_share_dispatches(void **state)
{
    const struct fixture *fixture = *state;
    struct settings settings = {.tunables = {[TUNABLE_LANES] = 8, [TUNABLE_ROWS] = 4}};
    struct case_target target = fixture->target;
    target.settings = &settings;
    target.settings_count = 1;
    target.foresees = true;
    assert_true(check_inputs(&target, "groups", make_many_queries()).ahead >= 5);
    target.caps.loop_turns = 256 * 40;
    target.caps.work_groups = 3;
    assert_true(check_inputs(&target, "split groups", make_many_queries()).ahead >= 5);
}

int run_gpu_tests(const struct backend *backend, int argc, char **argv)
{
    struct fixture fixture = {.target = {backend, .solver = &search_gpu_solver}};
    struct error error;
    if (!find_device(&fixture, &error)) {
        print_error("%s: %s\n", backend->name, error.message);
        return EXIT_FAILURE;
    }
    search_gpu_solver.list_kernels(fixture.list.devices, &fixture.kernels);
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    if (argc > 2)
        fixture.target.caps.subgroup_size = (uint32_t)strtoul(argv[2], NULL, 10);

    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_kernel_is_exact_across_its_range, &fixture),
        cmocka_unit_test_prestate(every_kernel_is_exact_at_any_cost, &fixture),
        cmocka_unit_test_prestate(default_settings_are_exact_at_any_length, &fixture),
        cmocka_unit_test_prestate(lanes_shuffle_wherever_the_device_can, &fixture),
        cmocka_unit_test_prestate(any_shape_is_exact, &fixture),
        cmocka_unit_test_prestate(pieces_of_long_subjects_miss_no_hit, &fixture),
        cmocka_unit_test_prestate(work_is_split_to_fit_low_limits, &fixture),
        cmocka_unit_test_prestate(a_database_larger_than_memory_is_streamed, &fixture),
        cmocka_unit_test_prestate(foreseen_queries_share_dispatches, &fixture),
        cmocka_unit_test_prestate(refusals_name_the_limit, &fixture),
        cmocka_unit_test_prestate(settings_times_and_ceiling_are_reported, &fixture),
    };
    /* NVIDIA's Vulkan driver can be loaded and unloaded only some thirty times in one process. */
    void *keeps_driver = backend->open(fixture.target.driver, 0, &fixture.target.caps, &error);
    if (!keeps_driver) {
        print_error("%s: %s\n", backend->name, error.message);
        return EXIT_FAILURE;
    }
    const int failures =
        cmocka_run_group_tests_name(backend->name, tests, NULL, NULL) +
        run_conformance_tests(backend, fixture.target.driver, &fixture.target.caps);
    backend->close(keeps_driver);
    return failures;
}

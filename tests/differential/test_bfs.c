/* Every solver of breadth-first search against the definition of a level. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/bfs/solvers.h"
#include "support/memory.h"
#include "support/random.h"
#include "tests/support/devices.h"
#include "tests/support/test.h"
#include "workloads/bfs/generator.h"

enum {
    PORTABLE = 1 << 0,
    NAIVE = 1 << 1,
    BOTH = PORTABLE | NAIVE,
    SMALL_WORK_GROUP = 24, /* which small graphs can overfill */
};

static const struct solver *solver_of(const struct test_device *device)
{
    return solver_find(&bfs_workload, device->backend->family);
}

static bool is_gpu(const struct test_device *device)
{
    return solver_of(device) == &bfs_gpu_solver;
}

static bool is_scalar(const struct test_device *device)
{
    return solver_of(device) == &bfs_scalar_solver;
}

static void add_arc(struct arc_list *list, uint32_t from, uint32_t to)
{
    struct error error;
    assert_ok(reserve(&list->arcs, &list->capacity, list->count + 1, sizeof *list->arcs, &error),
              error);
    list->arcs[list->count++] = (struct arc){from, to};
    list->vertex_count = MAX(list->vertex_count, MAX(from, to) + 1);
}

/* Hangs a tree on the last vertex; with one child each, it is a path. */
static void add_tree(struct arc_list *list, uint32_t children, uint32_t size)
{
    const uint32_t root = MAX(list->vertex_count, 1) - 1;
    for (uint32_t i = 0; i < size; i++)
        add_arc(list, root + i / children, root + i + 1);
}

static struct arc_list generated(const char *problem, uint32_t size, enum pairing pairing)
{
    struct arc_list list = {0};
    struct error error;
    assert_ok(generate_graph(&list, problem, size, 7, &error), error);
    list.pairing = pairing;
    return list;
}

/* No arc skips a level, and each level but the source's is one more than some predecessor's. */
static void assert_levels(const struct graph *graph, const int32_t *levels)
{
    bool *has_parent = calloc(graph->vertex_count, sizeof *has_parent);
    assert_int_equal(levels[graph->source], 0);
    has_parent[graph->source] = true;
    for (uint32_t from = 0; from < graph->vertex_count; from++)
        for (uint32_t arc = graph->out.starts[from];
             levels[from] != UNREACHED && arc < graph->out.starts[from + 1]; arc++) {
            const uint32_t to = graph->out.neighbours[arc];
            if (levels[to] < 0 || levels[to] > levels[from] + 1)
                fail_msg("%u has level %d, and leads to %u at %d", from, levels[from], to,
                         levels[to]);
            has_parent[to] |= levels[to] == levels[from] + 1;
        }
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++)
        if (has_parent[vertex] == (levels[vertex] == UNREACHED))
            fail_msg("nothing explains the level %d of %u", levels[vertex], vertex);
    free(has_parent);
}

static struct input *input_of(struct arc_list list)
{
    struct input *input = NULL;
    struct graph graph;
    struct error error;
    assert_ok(graph_build(&graph, &list, &error) && bfs_add_input(&input, &graph, &error), error);
    return input;
}

static struct run_report search_once(const struct test_device *device, void *state,
                                     const struct input *input, struct settings settings)
{
    struct error error;
    struct run_report report = {.kernel_s = NAN, .transfer_s = NAN};
    int32_t *levels = malloc(input->answer_words * sizeof *levels);
    memset(levels, 0x55, input->answer_words * sizeof *levels);
    assert_ok(solver_of(device)->configure(state, input->tasks, &settings, &error) &&
                  solver_of(device)->run(state, input->tasks, levels, &report, &error),
              error);
    assert_levels(graph_of(input), levels);
    free(levels);
    return report;
}

/* The second search of each kernel meets what the first left behind. Gives the last report. */
static struct run_report check(const struct test_device *device, struct arc_list list,
                               unsigned kernels)
{
    struct error error;
    struct input *input = input_of(list);
    const bool is_large = graph_of(input)->vertex_count > 50000;
    void *state = solver_of(device)->load(device->handle, input, &error);
    assert_ok(state, error);
    struct run_report report = {0};
    for (int threads = is_gpu(device) && is_large ? 3 : 1; threads <= 3; threads += 2) {
        struct settings settings = {"naive", .tunables[TUNABLE_WORK_GROUP] = SMALL_WORK_GROUP,
                                    .tunables[TUNABLE_THREADS] = 1,
                                    .tunables[TUNABLE_GROUPS] =
                                        graph_of(input)->vertex_count < 250 ? 3 : 0};
        if (kernels & NAIVE && !is_scalar(device))
            report = search_once(device, state, input, settings);
        SET_TEXT(settings.kernel, "portable");
        settings.tunables[TUNABLE_THREADS] = threads;
        if (kernels & PORTABLE)
            report = search_once(device, state, input, settings);
    }
    solver_of(device)->close(state);
    inputs_free(input);
    return report;
}

static void a_single_vertex_has_level_0(void **state)
{
    check(*state, (struct arc_list){.vertex_count = 1}, BOTH);
    struct arc_list loop = {0};
    add_arc(&loop, 0, 0);
    check(*state, loop, BOTH);
}

/* So sparse or so dense that loops, repeated arcs and unreachable parts all occur. */
static void random_graphs_are_exact(void **state)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        struct random random = {seed};
        const uint32_t count = 2 + random_below(&random, seed < 6 ? 40 : 500);
        struct arc_list list = {.pairing = seed % 2 ? PAIRING_IMPLIED : PAIRING_NONE,
                                .vertex_count = count,
                                .source = random_below(&random, count)};
        for (uint32_t i = 0; i < count << seed % 3; i++)
            add_arc(&list, i == 0 ? list.source : random_below(&random, count),
                    random_below(&random, count));
        check(*state, list, BOTH);
    }
}

static void wide_levels_are_pulled(void **state)
{
    const struct test_device *device = *state;
    for (enum pairing pairing = PAIRING_NONE; pairing <= PAIRING_IMPLIED; pairing++) {
        const struct run_report skewed = check(device, generated("kronecker", 2500, pairing), BOTH);
        const struct run_report even =
            check(device, generated("uniform", 17001, pairing), PORTABLE);
        assert_int_equal(skewed.tallies[BFS_TALLY_PULLED_LEVELS] > 0, !is_scalar(device));
        assert_int_equal(even.tallies[BFS_TALLY_PULLED_LEVELS] > 0, !is_scalar(device));
    }
}

static void narrow_levels_share_a_dispatch(void **state)
{
    const struct test_device *device = *state;
    assert_int_equal(check(device, generated("grid", 10000, PAIRING_IMPLIED), PORTABLE)
                         .tallies[BFS_TALLY_PULLED_LEVELS],
                     0);
    struct arc_list path = {.pairing = PAIRING_IMPLIED};
    add_tree(&path, 1, 100000);
    const double submissions = check(device, path, PORTABLE).tallies[BFS_TALLY_SUBMISSIONS];
    assert_in_range(submissions, is_gpu(device), is_gpu(device) ? 100 : 0);
}

/* Work-groups that have run ahead along a path meet a tree, or a hub, that they have no room for.
 * Another work-group runs on along a second path, whose levels must then be swept away. */
static void sudden_growth_after_a_path_is_exact(void **state)
{
    static const uint32_t children[] = {2, 30, 600};
    for (enum pairing pairing = PAIRING_NONE; pairing <= PAIRING_IMPLIED; pairing++) {
        struct arc_list list = {.pairing = pairing};
        for (size_t i = 0; i < COUNT_OF(children); i++) {
            add_tree(&list, 1, 40);
            const uint32_t fork = list.vertex_count - 1;
            add_tree(&list, 1, 40);
            add_tree(&list, children[i], 600);
            const uint32_t leaf = list.vertex_count - 1;
            add_arc(&list, fork, leaf + 1);
            add_tree(&list, 1, 100);
            add_arc(&list, leaf, list.vertex_count - 1);
        }
        check(*state, list, PORTABLE);
    }
}

/* Small enough for Oclgrind: running ahead, a shortfall, pieces both ways, and a pull. */
static void one_small_graph_takes_every_kind_of_step(void **state)
{
    struct arc_list list = {.pairing = PAIRING_IMPLIED};
    add_tree(&list, 1, 12);
    for (uint32_t i = 0; i < 520; i++)
        add_arc(&list, 12, 13 + i % 200);
    for (uint32_t i = 0; i < 520; i++)
        add_arc(&list, 13 + i % 200, 213);
    add_tree(&list, 1, 3);
    const struct run_report report = check(*state, list, PORTABLE);
    assert_int_equal(report.tallies[BFS_TALLY_PULLED_LEVELS] > 0, !is_scalar(*state));
}

/* Only the last of a million arcs matters: out of one hub, and into another. */
static void hubs_of_a_million_arcs_are_followed_to_the_end(void **state)
{
    enum {
        ARCS = 1000000,
        SPOKES = 140000,
        OUT_HUB = 0,
        IN_HUB = SPOKES + 1,
        LAST,
        UNREACHABLE,
    };
    struct arc_list list = {0};
    for (uint32_t i = 0; i + 1 < ARCS; i++) {
        add_arc(&list, OUT_HUB, 1 + i % SPOKES);
        add_arc(&list, UNREACHABLE, IN_HUB);
    }
    add_arc(&list, OUT_HUB, LAST);
    add_arc(&list, LAST, IN_HUB);
    check(*state, list, BOTH);
}

/* Two hubs make a frontier that is wide and yet sparse, and a directed pull then finds a third. The
 * graph is large enough to be read back in bytes, but for the deeper of the two tails. */
static void hubs_in_a_sparse_frontier_are_pulled_from(void **state)
{
    for (uint32_t tail = 100; tail <= 130; tail += 30) {
        struct arc_list list = {0};
        for (uint32_t i = 0; i < 600; i++)
            add_arc(&list, 0, i % 2 ? 70001 : 33);
        for (uint32_t i = 0; i < 100000; i++)
            add_arc(&list, i % 2 ? 70001 : 33, 140000 - i % 900 * 37);
        add_tree(&list, 600, 600);
        add_tree(&list, 1, tail);
        const struct run_report report = check(*state, list, PORTABLE);
        assert_int_equal(report.tallies[BFS_TALLY_PULLED_LEVELS] > 0, !is_scalar(*state));
    }
}

static void the_ceiling_is_a_rate(void **state)
{
    const struct test_device *device = *state;
    struct error error;
    struct input *input = input_of(generated("uniform", 100, PAIRING_IMPLIED));
    void *solver = solver_of(device)->load(device->handle, input, &error);
    assert_ok(solver, error);
    const struct settings settings = {.tunables[TUNABLE_WORK_GROUP] = SMALL_WORK_GROUP};
    const struct run_report report = search_once(device, solver, input, settings);
    assert_int_equal(report.kernel_s > 0 && report.transfer_s > 0, is_gpu(device));
    double gteps = NAN;
    assert_ok(solver_of(device)->measure_ceiling(solver, &gteps, &error), error);
    assert_true(isfinite(gteps) && gteps > 0);
    search_once(device, solver, input, settings);
    solver_of(device)->close(solver);
    inputs_free(input);
}

static void assert_refusal(bool ok, const struct error *error, const char *part)
{
    assert_false(ok);
    assert_int_equal(error->kind, ERROR_UNSUPPORTED);
    if (!strstr(error->message, part))
        fail_msg("'%s' lacks '%s'", error->message, part);
}

static void limits_are_kept_or_named(void **state)
{
    const struct test_device *device = *state;
    struct error error;
    struct input *input = input_of(generated("kronecker", 4096, PAIRING_IMPLIED));
    void *solver = solver_of(device)->load(device->handle, input, &error);
    assert_ok(solver, error);
    assert_refusal(solver_of(device)->configure(solver, input->tasks,
                                                &(struct settings){.kernel = "fast"}, &error),
                   &error, "no kernel named fast");
    if (is_gpu(device)) {
        struct settings odd = {.tunables[TUNABLE_WORK_GROUP] = 30};
        assert_refusal(solver_of(device)->configure(solver, input->tasks, &odd, &error), &error,
                       "30 is not a multiple of 4");
        const struct device_caps caps = {.buffer_bytes = 100000, .work_groups = 3};
        struct test_device capped = *device;
        test_device_open(&capped, &caps);
        assert_refusal(solver_of(device)->load(capped.handle, input, &error), &error,
                       "4096 vertices and 131072 arcs takes 0.6 MiB: needs a buffer of 524288 "
                       "bytes; the device's limit is 100000");
        check(&capped, generated("uniform", 200, PAIRING_IMPLIED), BOTH);
        test_device_close(&capped);
    }
    solver_of(device)->close(solver);
    inputs_free(input);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_single_vertex_has_level_0),
        cmocka_unit_test(random_graphs_are_exact),
        cmocka_unit_test(wide_levels_are_pulled),
        cmocka_unit_test(narrow_levels_share_a_dispatch),
        cmocka_unit_test(sudden_growth_after_a_path_is_exact),
        cmocka_unit_test(one_small_graph_takes_every_kind_of_step),
        cmocka_unit_test(hubs_of_a_million_arcs_are_followed_to_the_end),
        cmocka_unit_test(hubs_in_a_sparse_frontier_are_pulled_from),
        cmocka_unit_test(the_ceiling_is_a_rate),
        cmocka_unit_test(limits_are_kept_or_named),
    };
    return run_on_backends(tests, COUNT_OF(tests), argc, argv);
}

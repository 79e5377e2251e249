#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/test.h"
#include "workloads/bfs/workload.h"

static struct input *generate(const char *problem, long size, long seed)
{
    const struct problem_options common = {{{problem}, 1}, {{size}, 1}, seed};
    struct input *input = NULL;
    struct error error;
    assert_ok(bfs_workload.build(&common, bfs_workload.defaults, &input, &error), error);
    assert_int_equal(graph_of(input)->vertex_count, size);
    return input;
}

struct shape {
    uint32_t least, most, isolated, reached;
    int32_t depth;
    size_t arcs;
};

static struct shape shape_of(const char *problem, long size)
{
    struct input *input = generate(problem, size, 1);
    const struct graph *graph = graph_of(input);
    int32_t *levels = calloc(graph->vertex_count, 2 * sizeof *levels);
    struct shape shape = {UINT32_MAX, .arcs = graph->arc_count};
    shape.reached = reference_levels(graph, levels, (uint32_t *)levels + size);
    uint64_t reached_arcs = 0;
    for (uint32_t vertex = 0; vertex < size; vertex++) {
        const uint32_t degree = degree_of(&graph->out, vertex);
        shape.least = MIN(shape.least, degree);
        shape.most = MAX(shape.most, degree);
        shape.isolated += degree == 0;
        shape.depth = MAX(shape.depth, levels[vertex]);
        reached_arcs += levels[vertex] == UNREACHED ? 0 : degree;
    }
    assert_int_equal(input->tasks->work, reached_arcs / 2);
    free(levels);
    inputs_free(input);
    return shape;
}

static void each_problem_has_its_shape(void **state)
{
    (void)state;
    const struct shape uniform = shape_of("uniform", 10000);
    assert_in_range(uniform.arcs, 59000, 61000);
    assert_int_equal(uniform.least, 2);
    assert_int_equal(uniform.reached, 10000);

    /* The first row and column of the matrix each draw 0.76 of the edges at every bit. */
    const struct shape kronecker = shape_of("kronecker", 4096);
    assert_int_equal(kronecker.arcs, 2 * 16 * 4096);
    assert_in_range(kronecker.most, 4650, 5100);
    assert_in_range(kronecker.isolated, 650, 850);
    assert_true(kronecker.reached + kronecker.isolated > 4080);

    const struct shape grid = shape_of("grid", 9950);
    assert_int_equal(grid.most, 4);
    assert_in_range(grid.depth, 196, 210);
    assert_in_range(grid.reached, 9800, 9949);
}

static void the_smallest_sizes_work(void **state)
{
    (void)state;
    for (const char *const *problem = bfs_workload.problems; *problem; problem++)
        for (long size = 1; size <= 5; size++)
            assert_int_equal(shape_of(*problem, size).reached > 1, size > 1);
}

/* A change here makes earlier results incomparable. */
static void graphs_are_the_same_on_every_machine(void **state)
{
    (void)state;
    static const struct {
        const char *problem;
        long size, seed;
        int threads;
        const char *id;
    } pinned[] = {
        {"uniform", 1000, 1, 1, "c466fa0ca7c3a00b"},
        {"uniform", 1000, 2, 1, "85a6d26a2e2b1a88"},
        {"grid", 1000, 1, 1, "eedd403172f58131"},
        {"kronecker", 40000, 1, 1, "9f630723ecc46da6"},
        {"kronecker", 40000, 1, 3, "9f630723ecc46da6"},
    };
    for (size_t i = 0; i < COUNT_OF(pinned); i++) {
        omp_set_num_threads(pinned[i].threads);
        struct input *input = generate(pinned[i].problem, pinned[i].size, pinned[i].seed);
        assert_string_equal(input->tasks->id, pinned[i].id);
        inputs_free(input);
    }
}

static void the_verifier_names_a_wrong_level(void **state)
{
    (void)state;
    struct input *input = generate("grid", 4, 1);
    int32_t levels[4];
    uint32_t queue[4];
    reference_levels(graph_of(input), levels, queue);
    struct audit audit = {input->tasks, .answer = levels};
    struct error error;
    assert_ok(bfs_workload.verify(&audit, &error), error);
    assert_string_equal(audit.fault, "");
    levels[3] = 7;
    assert_ok(bfs_workload.verify(&audit, &error), error);
    assert_string_equal(audit.fault, "vertex 3 has level 7, not 2");
    inputs_free(input);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_problem_has_its_shape),
        cmocka_unit_test(the_smallest_sizes_work),
        cmocka_unit_test(graphs_are_the_same_on_every_machine),
        cmocka_unit_test(the_verifier_names_a_wrong_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

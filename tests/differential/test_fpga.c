/* The Verilog, under Verilator, against the reference. With an argument it takes the slow cases
 * too; `make test-fpga` does that for each design. */
#include <stdlib.h>
#include <string.h>

#include "backends/fpga/circuit.h"
#include "support/basics.h"
#include "support/random.h"
#include "tests/support/cases.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/smith_waterman/reference.h"

extern const struct backend fpga_backend;

/* The device's number picks the stalls. The slower stream decides which queue runs full. */
enum bus {
    BUS_STEADY,
    BUS_SLOW_INPUT,
    BUS_SLOW_OUTPUT,
};

static void *open_on_bus(int driver, int bus, const struct device_caps *caps, struct error *error)
{
    static const double stalls[][2] = {{0, 0}, {0.3, 0.1}, {0.1, 0.4}};
    struct circuit *circuit = fpga_backend.open(driver, 0, caps, error);
    if (circuit) {
        circuit->input_stalls = stalls[bus][0];
        circuit->output_stalls = stalls[bus][1];
    }
    return circuit;
}

static void close_on_bus(void *circuit)
{
    fpga_backend.close(circuit);
}

static struct case_target target_on(enum bus bus)
{
    static const struct backend backend = {"fpga", .open = open_on_bus, .close = close_on_bus};
    return (struct case_target){&backend, &search_fpga_solver, .device = (int)bus, .seed = bus};
}

static int parameter(const char *name)
{
    struct error error;
    struct circuit *circuit = open_on_bus(0, BUS_STEADY, NULL, &error);
    assert_ok(circuit, error);
    const long value = strtol(strstr(circuit->plugin->design, name) + strlen(name) + 1, NULL, 10);
    close_on_bus(circuit);
    return (int)value;
}

static void is_exact_under_stalls(void **state)
{
    const unsigned *groups = *state;
    for (enum bus bus = BUS_SLOW_INPUT; bus <= BUS_SLOW_OUTPUT; bus++) {
        const struct case_target target = target_on(bus);
        assert_int_equal(check_cases(&target, groups[bus]).fallbacks, 0);
    }
}

/* Seven of the cases have a cost or an entry past a byte. */
static void says_when_the_host_takes_a_scoring(void **state)
{
    (void)state;
    const struct case_target target = target_on(BUS_SLOW_OUTPUT);
    assert_int_equal(check_cases(&target, CASES_COSTS).fallbacks, 7);
}

static void add_run(struct sequence_set *set, uint8_t letter, int length)
{
    struct error error;
    for (int i = 0; i < length; i++)
        assert_ok(sequence_set_extend(set, (struct sequence){&letter, 1}, &error), error);
}

static void start_sequence(struct sequence_set *set)
{
    struct error error;
    assert_ok(sequence_set_add(set, "made-up", (struct sequence){(const uint8_t *)"", 0}, &error),
              error);
}

/* Subjects of every score from 127 below the array's limit to well past where its scores wrap. */
static void rescores_only_from_its_limit_on(void **state)
{
    (void)state;
    if (parameter("SCORE_BITS") > 12)
        skip();
    const int limit = (1 << (parameter("SCORE_BITS") - 1)) - 128;
    const struct scoring scoring = {
        .letter_count = 2, .matrix = {{127, 1}, {-128, -128}}, .gap_open = 255, .gap_extend = 255};
    struct sequence_set queries = {0}, database = {0};
    start_sequence(&queries);
    add_run(&queries, 0, 150);
    for (int score = limit - 127; score < limit + 300; score++) {
        start_sequence(&database);
        add_run(&database, 1, score % 127);
        add_run(&database, 0, score / 127);
    }
    const struct case_target target = target_on(BUS_SLOW_INPUT);
    assert_int_equal(check_search(&target, "limit", &scoring, &queries, &database).rescored, 300);
    sequence_set_free(&queries);
    sequence_set_free(&database);
}

/* Checks the scores of a generated search, and gives the share of the elements' cycles it used. */
static double useful_share(const struct search *search, enum bus bus, const char *kernel)
{
    struct error error;
    const struct input input = {.data = (void *)search};
    const struct task task = {&input, .size = sequence_at(&search->queries, 0).length};
    const struct solver *solver = &search_fpga_solver;
    void *circuit = open_on_bus(0, (int)bus, NULL, &error);
    assert_ok(circuit, error);
    void *host = solver->load(circuit, &input, &error);
    assert_ok(host, error);

    struct settings settings = {0};
    SET_TEXT(settings.kernel, "%s", kernel);
    struct run_report report = {0};
    int32_t *scores = test_calloc(2 * search->database.count, sizeof *scores);
    struct reference_row *rows = test_calloc(task.size, sizeof *rows);
    assert_ok(solver->configure(host, &task, &settings, &error), error);
    assert_ok(solver->run(host, &task, scores, &report, &error), error);
    for (size_t i = 0; i < search->database.count; i++) {
        const struct sequence subject = sequence_at(&search->database, i);
        const int32_t forward =
            reference_score(&search->scoring, sequence_at(&search->queries, 0), subject, rows);
        const int32_t reverse = reference_score(
            &search->scoring, sequence_at(&search->reverse_queries, 0), subject, rows);
        assert_int_equal(scores[i], MAX(forward, reverse));
    }
    test_free(rows);
    test_free(scores);
    solver->close(host);
    close_on_bus(circuit);
    return (double)search_cells(search, 0) / (double)report.model.cycles /
           report.model.peak_work_per_cycle;
}

/* One subject, which ends in the query's reverse complement, and a query of two passes. */
static struct search long_dna_search(void)
{
    struct error error;
    struct search search;
    const long length = 2L * parameter("ELEMENTS");
    const struct search_spec spec = {.query_lengths = &length,
                                     .query_length_count = 1,
                                     .database_size = 1,
                                     .match = 2,
                                     .mismatch = 3,
                                     .gap_open = 5,
                                     .gap_extend = 2,
                                     .both_strands = true};
    assert_ok(search_build(&search, &spec, &error), error);
    struct random random = {1};
    for (int i = 0; i < 30000; i++)
        add_run(&search.database, (uint8_t)random_below(&random, 4), 1);
    assert_ok(
        sequence_set_extend(&search.database, sequence_at(&search.reverse_queries, 0), &error),
        error);
    return search;
}

/* Alone, one subject leaves the second slot idle. One buffer halves everything. */
static void counts_cycles_as_the_design_spends_them(void **state)
{
    (void)state;
    struct search search = long_dna_search();
    const double most = parameter("BUFFERS") / 2.0, alone = most / parameter("SLOTS");
    const double shared = useful_share(&search, BUS_STEADY, "portable");
    assert_in_range(1000 * shared, 950 * most, 1000 * most);
    assert_in_range(1000 * useful_share(&search, BUS_STEADY, "separate-strands"), 950 * alone,
                    1000 * alone);
    assert_true(useful_share(&search, BUS_SLOW_INPUT, "portable") < 0.9 * shared);
    assert_true(useful_share(&search, BUS_SLOW_OUTPUT, "portable") < 0.9 * shared);
    search_free(&search);
}

int main(int argc, char **argv)
{
    (void)argv;
    const unsigned slow = argc > 1 ? CASES_ALL & ~(unsigned)CASES_COSTS : 0;
    unsigned groups[] = {
        [BUS_SLOW_INPUT] = slow | CASES_TINY, [BUS_SLOW_OUTPUT] = slow | CASES_TINY | CASES_SHAPES};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(is_exact_under_stalls, groups),
        cmocka_unit_test(says_when_the_host_takes_a_scoring),
        cmocka_unit_test(rescores_only_from_its_limit_on),
        cmocka_unit_test(counts_cycles_as_the_design_spends_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The verifier passes a right answer, and notices each way in which a solver can go wrong. */
#include <stdlib.h>
#include <string.h>

#include "kernels/clean/solvers.h"
#include "tests/support/test.h"

enum {
    SIDE = 64,
    ITERATIONS = 1000, /* the workload's default */
};

struct fixture {
    struct input *input;
    struct deconvolution *problem;
    struct solution *solution;
    float *residual;
};

static void solve(const struct fixture *fixture)
{
    const struct solver *solver = &clean_scalar_solver;
    struct error error;
    void *state = solver->load(NULL, fixture->input, &error);
    assert_ok(state, error);
    assert_ok(solver->run(state, fixture->input->tasks, fixture->solution, &(struct run_report){0},
                          &error),
              error);
    solver->close(state);
}

static struct input *generate(long side, long seed)
{
    const struct problem_options common = {.sizes = {{side}, 1}, .seed = seed};
    struct input *input = NULL;
    struct error error;
    assert_ok(clean_workload.build(&common, clean_workload.defaults, &input, &error), error);
    return input;
}

static int set_up(void **state)
{
    struct fixture *fixture = *state = malloc(sizeof *fixture);
    fixture->input = generate(SIDE, 1);
    fixture->problem = &((struct observation *)fixture->input->data)->problem;
    fixture->solution = malloc(fixture->input->answer_words * 4);
    fixture->residual = solution_residual(fixture->problem, fixture->solution).pixels;
    solve(fixture);
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    inputs_free(fixture->input);
    free(fixture->solution);
    free(fixture);
    return 0;
}

/* An empty part stands for no fault. */
static void assert_fault(const struct fixture *fixture, const char *part)
{
    struct audit audit = {fixture->input->tasks, fixture->solution, .work_max = INFINITY};
    struct error error;
    assert_ok(clean_workload.verify(&audit, &error), error);
    if (*part ? !strstr(audit.fault, part) : *audit.fault)
        fail_msg("\"%s\" does not say \"%s\"", audit.fault, part);
}

static void a_slightly_wrong_residual_or_flux_is_found(void **state)
{
    const struct fixture *fixture = *state;
    assert_int_equal(fixture->solution->count, ITERATIONS);
    assert_fault(fixture, "");
    fixture->residual[SIDE * SIDE - 1] += 1e-4F;
    assert_fault(fixture, "the residual at 63, 63");
    solve(fixture);
    fixture->solution->components[0].flux *= 1.00001F;
    assert_fault(fixture, "component 0 is for a peak of");
}

/* The residual fits the components, which are not the ones that CLEAN would take. */
static void a_pixel_that_the_search_missed_is_found(void **state)
{
    const struct fixture *fixture = *state;
    uint8_t window[SIDE * SIDE];
    memset(window, 1, sizeof window);
    window[image_index(&fixture->problem->dirty, fixture->solution->components[300].at)] = 0;
    fixture->problem->window = window;
    assert_fault(fixture, "may not be chosen");
    solve(fixture);
    assert_fault(fixture, "");
    fixture->problem->window = NULL;
    assert_fault(fixture, ", but pixel");
}

static void a_wrong_ending_is_found(void **state)
{
    const struct fixture *fixture = *state;
    fixture->problem->threshold = 0.5F;
    assert_fault(fixture, "should have ended the run");
    solve(fixture);
    assert_fault(fixture, "");
    fixture->problem->threshold = 0.4F;
    assert_fault(fixture, "it stopped after");
}

static void nonsense_is_found(void **state)
{
    const struct fixture *fixture = *state;
    fixture->residual[70] = NAN;
    assert_fault(fixture, "the residual at 6, 1 is nan");
    fixture->solution->components[9].flux = NAN;
    assert_fault(fixture, "component 9");
    fixture->solution->components[5].at.y = SIDE;
    assert_fault(fixture, "component 5 is at");
    fixture->solution->count++;
    assert_fault(fixture, "1001 components");
}

/* Results from different machines are compared by this id, which hashes every pixel. */
static void generated_images_never_change(void **state)
{
    const struct fixture *fixture = *state;
    struct input *larger = generate(101, 1), *other = generate(SIDE, 2);
    assert_string_equal(larger->tasks->id, "0755fb6f73bdd8cc");
    assert_string_equal(larger->dataset_id, fixture->input->dataset_id);
    assert_string_not_equal(other->dataset_id, fixture->input->dataset_id);
    assert_int_equal(larger->tasks->work, 101 * 101 * ITERATIONS);
    assert_int_equal(deconvolution_of(larger)->centre.x, 50);
    assert_int_equal(deconvolution_of(larger)->centre.y, 50);
    inputs_free(larger);
    inputs_free(other);
}

static void a_forecast_takes_fewer_iterations(void **state)
{
    const struct fixture *fixture = *state;
    struct input *small = NULL;
    struct error error;
    assert_ok(clean_workload.shrink(fixture->input->tasks, 1e9, &small, &error), error);
    assert_null(small);
    assert_ok(clean_workload.shrink(fixture->input->tasks, 50 * SIDE * SIDE, &small, &error),
              error);
    assert_int_equal(small->tasks->work, 50 * SIDE * SIDE);
    assert_int_equal(deconvolution_of(small)->iterations, 50);
    inputs_free(small);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_slightly_wrong_residual_or_flux_is_found, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_pixel_that_the_search_missed_is_found, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_wrong_ending_is_found, set_up, tear_down),
        cmocka_unit_test_setup_teardown(nonsense_is_found, set_up, tear_down),
        cmocka_unit_test_setup_teardown(generated_images_never_change, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_forecast_takes_fewer_iterations, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

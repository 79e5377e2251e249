/* Every solver of CLEAN against a plain one in double precision.
 * Usage: test_clean [TESTS [BACKENDS]], where TESTS may hold a * and BACKENDS is a list of names.
 */
#include <stdlib.h>
#include <string.h>

#include "kernels/clean/solvers.h"
#include "support/random.h"
#include "tests/support/devices.h"
#include "tests/support/test.h"

/* Most images here are 33 to 96 pixels wide, which a GPU lays out alike and compiles for once. */
struct recipe {
    uint32_t width, height, psf_width, psf_height;
    struct point centre;
    uint32_t iterations;
    float gain, threshold;
};
static const struct recipe USUAL = {70, 45, 50, 37, {20, 30}, 24, .gain = 0.3F};

static float random_pixel(struct random *random)
{
    return (float)random_below(random, 1 << 24) / (1 << 23) - 1;
}

/* Noise of both signs, and a PSF of weak noise with no symmetry. It is yet to be prepared. */
static struct observation noise(struct recipe recipe, uint64_t seed)
{
    struct deconvolution problem = {
        .gain = recipe.gain, .threshold = recipe.threshold, .iterations = recipe.iterations};
    struct random random = {seed};
    struct error error;
    assert_ok(image_create(&problem.dirty, recipe.width, recipe.height, &error), error);
    assert_ok(image_create(&problem.psf, recipe.psf_width, recipe.psf_height, &error), error);
    for (size_t i = 0; i < image_area(&problem.dirty); i++)
        problem.dirty.pixels[i] = random_pixel(&random);
    for (size_t i = 0; i < image_area(&problem.psf); i++)
        problem.psf.pixels[i] = random_pixel(&random) / 16;
    problem.psf.pixels[image_index(&problem.psf, recipe.centre)] = 2;
    return (struct observation){.problem = problem};
}

static void prepare(struct observation *observation)
{
    struct error error;
    assert_ok(deconvolution_prepare_psf(&observation->problem, &error), error);
    assert_ok(deconvolution_prepare_dirty(&observation->problem, &error), error);
}

static void subtract_plainly(const struct deconvolution *problem, double *residual, long peak,
                             double flux)
{
    const long width = problem->dirty.width, height = problem->dirty.height;
    for (long v = 0; v < problem->psf.height; v++)
        for (long u = 0; u < problem->psf.width; u++) {
            const long x = peak % width + u - problem->centre.x;
            const long y = peak / width + v - problem->centre.y;
            if (x >= 0 && x < width && y >= 0 && y < height)
                residual[y * width + x] -= flux * problem->psf.pixels[v * problem->psf.width + u];
        }
}

static void assert_close(double actual, double expected, double scale)
{
    if (isnan(expected) ? !isnan(actual) : !(fabs(actual - expected) <= 1e-5 * scale))
        fail_msg("%.9g is not %.9g", actual, expected);
}

static void assert_as_reference(const struct deconvolution *problem,
                                const struct solution *solution)
{
    const long area = (long)image_area(&problem->dirty);
    double *residual = test_malloc((size_t)area * sizeof *residual);
    for (long i = 0; i < area; i++)
        residual[i] = problem->dirty.pixels[i];
    uint32_t count = 0;
    for (; count < problem->iterations; count++) {
        long peak = -1;
        for (long i = 0; i < area; i++)
            if ((!problem->window || problem->window[i]) &&
                (peak < 0 || fabs(residual[i]) > fabs(residual[peak])))
                peak = i;
        if (fabs(residual[peak]) <= problem->threshold ||
            fabs(residual[peak]) > 4 * problem->first_peak)
            break;
        assert_in_range(count + 1, 1, solution->count);
        assert_int_equal(image_index(&problem->dirty, solution->components[count].at), peak);
        assert_close(solution->components[count].flux, problem->gain * residual[peak],
                     problem->first_peak);
        subtract_plainly(problem, residual, peak, problem->gain * residual[peak]);
    }
    assert_int_equal(solution->count, count);
    for (long i = 0; i < area; i++)
        assert_close(solution_residual(problem, solution).pixels[i], residual[i],
                     problem->first_peak);
    test_free(residual);
}

/* A problem on a device. It owns the observation, and must not be copied. */
struct loaded {
    const struct solver *solver;
    struct observation observation;
    struct input input;
    struct task task;
    void *state;
    struct solution *solution;
    struct run_report report;
};

static void load(struct loaded *loaded, const struct test_device *device,
                 struct observation observation)
{
    *loaded = (struct loaded){solver_find(&clean_workload, device->backend->family), observation,
                              .input = {&clean_workload, &loaded->observation,
                                        .answer_words = solution_words(&observation.problem)},
                              .task = {.input = &loaded->input}};
    loaded->solution = test_malloc(loaded->input.answer_words * sizeof(uint32_t));
    struct error error;
    assert_ok(loaded->state = loaded->solver->load(device->handle, &loaded->input, &error), error);
}

static void unload(struct loaded *loaded)
{
    loaded->solver->close(loaded->state);
    test_free(loaded->solution);
    deconvolution_free(&loaded->observation.problem);
}

static void run_and_check(struct loaded *loaded, struct settings settings)
{
    const struct solver *solver = loaded->solver;
    struct error error;
    memset(loaded->solution, 0xff, loaded->input.answer_words * sizeof(uint32_t));
    loaded->report = (struct run_report){0};
    assert_ok(solver->configure(loaded->state, &loaded->task, &settings, &error), error);
    assert_ok(!solver->reset || solver->reset(loaded->state, &error), error);
    assert_ok(solver->run(loaded->state, &loaded->task, loaded->solution, &loaded->report, &error),
              error);
    assert_as_reference(&loaded->observation.problem, loaded->solution);
    struct audit audit = {&loaded->task, loaded->solution, .work_max = INFINITY};
    assert_ok(clean_verify(&audit, &error), error);
    assert_string_equal(audit.fault, "");
}

/* A solver ignores what it lacks. A work-group of 24 cuts these images into ragged tiles. */
static struct settings settings_of(const char *kernel, const char *isa, int threads, int groups)
{
    struct settings settings = {.tunables = {[TUNABLE_WORK_GROUP] = 24,
                                             [TUNABLE_ROWS] = 8,
                                             [TUNABLE_THREADS] = threads,
                                             [TUNABLE_GROUPS] = groups}};
    SET_TEXT(settings.kernel, "%s", kernel);
    SET_TEXT(settings.isa, "%s", isa);
    return settings;
}

/* Runs a prepared observation in every way, and gives the count of components. */
static uint32_t check(const struct test_device *device, struct observation observation)
{
    struct loaded loaded;
    load(&loaded, device, observation);
    run_and_check(&loaded, settings_of("naive", "", 2, 3));
    run_and_check(&loaded, settings_of("portable", "", 3, 5));
    struct kernel_list kernels = {0};
    loaded.solver->list_kernels(&device->info, &kernels);
    for (char *isa, *rest = kernels.items[0].present_isas; (isa = strtok_r(rest, ", ", &rest));)
        run_and_check(&loaded, settings_of("portable", isa, 1, 0));
    const uint32_t count = loaded.solution->count;
    unload(&loaded);
    return count;
}

static uint32_t check_noise(const struct test_device *device, struct recipe recipe, uint64_t seed)
{
    struct observation observation = noise(recipe, seed);
    prepare(&observation);
    return check(device, observation);
}

static void any_shapes_and_centres_agree(void **state)
{
    struct random random = {1};
    for (uint64_t seed = 0; seed < 8; seed++) {
        struct recipe recipe = {33 + random_below(&random, 64),   1 + random_below(&random, 70),
                                33 + random_below(&random, 64),   1 + random_below(&random, 140),
                                .iterations = 9 + (uint32_t)seed, .gain = seed % 2 ? 1 : 0.1F};
        recipe.centre = (struct point){random_below(&random, recipe.psf_width),
                                       random_below(&random, recipe.psf_height)};
        assert_int_equal(check_noise(*state, recipe, seed), recipe.iterations);
    }
}

/* Only a CPU's rows have pieces this long, and each new width costs a GPU a compilation. */
static void single_pixels_and_wide_images_agree(void **state)
{
    const struct test_device *device = *state;
    assert_int_equal(check_noise(*state, (struct recipe){1, 1, 1, 1, {0, 0}, 5, .gain = 1}, 1), 1);
    if (strcmp(device->backend->family, FAMILY_GPU) != 0)
        check_noise(*state, (struct recipe){384, 33, 140, 9, {139, 0}, 30, .gain = 0.5F}, 2);
}

/* Halves are exact, so these stay tied. */
static void ties_go_to_the_lowest_index(void **state)
{
    struct observation observation =
        noise((struct recipe){70, 60, 40, 3, {5, 1}, 14, .gain = 0.5F}, 0);
    const struct image *dirty = &observation.problem.dirty, *psf = &observation.problem.psf;
    memset(dirty->pixels, 0, image_area(dirty) * sizeof(float));
    for (size_t i = 0; i < image_area(psf); i++)
        psf->pixels[i] = psf->pixels[i] == 2 ? 1 : 0;
    const struct point tied[] = {{69, 0}, {3, 1}, {4, 1}, {3, 2}, {60, 17}, {0, 33}, {69, 59}};
    for (size_t i = 0; i < COUNT_OF(tied); i++)
        dirty->pixels[image_index(dirty, tied[i])] = i % 2 ? 1 : -1;
    /* And one before them in its row, which is outside the window. */
    const size_t shut = image_index(dirty, (struct point){2, 1});
    dirty->pixels[shut] = NAN;
    prepare(&observation);
    dirty->pixels[shut] = 1;
    assert_int_equal(check(*state, observation), 14);
}

/* Solvers pad the image, and the PSF leaves its mark there. */
static void nothing_beyond_the_edges_is_chosen(void **state)
{
    struct observation observation = noise((struct recipe){70, 45, 40, 3, {0, 0}, 3, .gain = 1}, 0);
    const struct image *dirty = &observation.problem.dirty;
    memset(dirty->pixels, 0, image_area(dirty) * sizeof(float));
    dirty->pixels[image_area(dirty) - 1] = 1;
    prepare(&observation);
    assert_int_equal(check(*state, observation), 1);
}

static void blank_and_masked_pixels_are_never_chosen(void **state)
{
    struct observation observation = noise(USUAL, 3), other = noise(USUAL, 4);
    const struct image *dirty = &observation.problem.dirty, *mask = &other.problem.dirty;
    for (size_t i = 0; i < image_area(dirty); i++) {
        mask->pixels[i] = fmaxf(mask->pixels[i], 0);
        dirty->pixels[i] *= i % 7 == 0 ? NAN : mask->pixels[i] == 0 ? 10 : 1;
    }
    prepare(&observation);
    struct error error;
    assert_ok(deconvolution_apply_mask(&observation.problem, mask, &error), error);
    deconvolution_free(&other.problem);
    assert_int_equal(check(*state, observation), USUAL.iterations);
}

static void a_threshold_or_divergence_ends_the_run(void **state)
{
    struct recipe recipe = USUAL;
    recipe.gain = 0.05F;
    recipe.threshold = 0.998F;
    assert_in_range(check_noise(*state, recipe, 5), 1, recipe.iterations - 1);
    recipe.threshold = 1;
    assert_int_equal(check_noise(*state, recipe, 5), 0);

    recipe = USUAL;
    recipe.gain = 1;
    struct observation observation = noise(recipe, 6);
    for (size_t i = 0; i < image_area(&observation.problem.psf); i++)
        observation.problem.psf.pixels[i] *= observation.problem.psf.pixels[i] == 2 ? 1 : 30;
    prepare(&observation);
    assert_in_range(check(*state, observation), 2, recipe.iterations - 1);
}

/* A GPU takes these in several batches. Only the work that was done is counted. */
static void long_runs_end_where_they_should(void **state)
{
    for (uint32_t iterations = 1025; iterations < 4000; iterations *= 3) {
        const struct recipe recipe = {33, 1, 33, 1, {0, 0}, iterations, 0.01F, 0.3F};
        struct observation observation = noise(recipe, 7);
        memset(observation.problem.psf.pixels + 1, 0, 32 * sizeof(float));
        prepare(&observation);
        struct loaded loaded;
        load(&loaded, *state, observation);
        run_and_check(&loaded, settings_of("portable", "", 1, 1));
        const uint32_t count = loaded.solution->count;
        assert_in_range(count, 1025, 2000);
        assert_int_equal(loaded.report.work_left, 33 * (iterations - MIN(count + 1, iterations)));
        unload(&loaded);
    }
}

static void defaults_agree_and_have_a_ceiling(void **state)
{
    struct observation observation =
        noise((struct recipe){96, 96, 96, 96, {48, 48}, 4, .gain = 0.1F}, 8);
    prepare(&observation);
    struct loaded loaded;
    load(&loaded, *state, observation);
    run_and_check(&loaded, (struct settings){0});
    struct error error;
    double rate = NAN;
    if (loaded.solver != &clean_scalar_solver) {
        assert_ok(loaded.solver->measure_ceiling(loaded.state, &rate, &error), error);
        assert_true(rate > 0 && isfinite(rate));
    }
    run_and_check(&loaded, (struct settings){0});
    unload(&loaded);
}

static void assert_refused(struct loaded *loaded, struct settings settings, const char *cause)
{
    struct error error;
    assert_false(loaded->solver->configure(loaded->state, &loaded->task, &settings, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    if (!strstr(error.message, cause))
        fail_msg("\"%s\" does not say \"%s\"", error.message, cause);
}

static void limits_are_kept_or_named(void **state)
{
    struct test_device device = *(const struct test_device *)*state;
    test_device_open(&device, &(struct device_caps){.work_groups = 40, .loop_turns = 200});
    struct observation observation = noise(USUAL, 9);
    prepare(&observation);
    struct loaded loaded;
    load(&loaded, &device, observation);
    assert_refused(&loaded, settings_of("fast", "", 1, 1), "no kernel named fast");
    if (loaded.solver == &clean_gpu_solver) {
        assert_refused(&loaded, settings_of("portable", "", 0, 41), "the limit is 40");
        assert_refused(&loaded, settings_of("portable", "", 0, 1), "limit of 200 turns");
        assert_refused(&loaded, settings_of("naive", "", 0, 1), "limit of 200 turns");
        assert_refused(&loaded, (struct settings){.tunables[TUNABLE_ROWS] = 12}, "power of two");
    }
    run_and_check(&loaded, settings_of("portable", "", 1, 0));
    run_and_check(&loaded, settings_of("portable", "", 5, 40)); /* more than have work */
    unload(&loaded);
    test_device_close(&device);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_shapes_and_centres_agree),
        cmocka_unit_test(single_pixels_and_wide_images_agree),
        cmocka_unit_test(ties_go_to_the_lowest_index),
        cmocka_unit_test(nothing_beyond_the_edges_is_chosen),
        cmocka_unit_test(blank_and_masked_pixels_are_never_chosen),
        cmocka_unit_test(a_threshold_or_divergence_ends_the_run),
        cmocka_unit_test(long_runs_end_where_they_should),
        cmocka_unit_test(defaults_agree_and_have_a_ceiling),
        cmocka_unit_test(limits_are_kept_or_named),
    };
    return run_on_backends(tests, COUNT_OF(tests), argc, argv);
}

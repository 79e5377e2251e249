/* Every solver of molecular dynamics against a plain one that looks at every pair.
 * Usage: test_md [TESTS [BACKENDS]], where TESTS may hold a * and BACKENDS is a list of names.
 *
 * Compiling is slow, so a GPU API runs few programs, and OpenCL one, unless MD_THOROUGH is set. */
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/compute.h"
#include "kernels/md/solvers.h"
#include "support/random.h"
#include "tests/support/devices.h"
#include "tests/support/test.h"
#include "workloads/md/boltzmann.h"

static bool is_thorough(void)
{
    return getenv("MD_THOROUGH");
}

static bool is_gpu(const struct test_device *device)
{
    return strcmp(device->backend->family, FAMILY_GPU) == 0;
}

static bool has_doubles(const struct test_device *device)
{
    return !is_gpu(device) || (device->info.features & FEATURE_FP64);
}

static bool compiles_slowly(const struct test_device *device)
{
    return !is_thorough() && strcmp(device->backend->name, "opencl") == 0;
}

/* A shaken crystal with its own velocities, at the corner of a box of this size, or else its own.
 */
static struct simulation shaken(uint32_t count, const triple box, double temperature,
                                uint32_t steps)
{
    struct simulation simulation = {.cutoff = 2.5,
                                    .timestep = 0.005,
                                    .temperature = temperature,
                                    .steps = steps,
                                    .seed = count,
                                    .row_every = 7,
                                    .keeps_frames = true};
    struct system *start = &simulation.start;
    struct error error;
    struct random random = {count};
    assert_ok(system_make_crystal(start, count, &error), error);
    for (int axis = 0; axis < 3; axis++) {
        const double edge = box ? box[axis] : start->box[axis];
        for (uint32_t i = 0; i < count; i++) {
            const double at = start->places[i][axis] * start->box[axis] - 2 +
                              random_below(&random, 1000000000) * 1e-10;
            start->places[i][axis] = at / edge - floor(at / edge);
        }
        start->box[axis] = edge;
    }
    start->velocities = malloc(count * sizeof(triple));
    boltzmann_draw(start->velocities, count, count, 0, temperature);
    return simulation;
}

struct plain {
    triple *positions, *velocities, *forces;
    struct sums sums;
};

static void find_plain_forces(const struct simulation *simulation, struct plain *plain)
{
    const struct system *start = &simulation->start;
    memset(plain->forces, 0, start->count * sizeof(triple));
    plain->sums = (struct sums){0};
    for (uint32_t i = 0; i < start->count; i++)
        for (uint32_t j = 0; j < i; j++) {
            triple apart;
            double squared = 0;
            for (int axis = 0; axis < 3; axis++) {
                apart[axis] = plain->positions[i][axis] - plain->positions[j][axis];
                apart[axis] -= start->box[axis] * rint(apart[axis] / start->box[axis]);
                squared += apart[axis] * apart[axis];
            }
            if (squared >= simulation->cutoff * simulation->cutoff)
                continue;
            const double sixth = 1 / (squared * squared * squared),
                         virial = 24 * sixth * (2 * sixth - 1);
            plain->sums.potential += 4 * sixth * (sixth - 1);
            plain->sums.virial += virial;
            for (int axis = 0; axis < 3; axis++) {
                plain->forces[i][axis] += virial / squared * apart[axis];
                plain->forces[j][axis] -= virial / squared * apart[axis];
            }
        }
}

static void take_plain_step(const struct simulation *simulation, struct plain *plain, uint32_t step)
{
    const uint32_t count = simulation->start.count;
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++) {
            plain->velocities[i][axis] += simulation->timestep / 2 * plain->forces[i][axis];
            plain->positions[i][axis] += simulation->timestep * plain->velocities[i][axis];
        }
    find_plain_forces(simulation, plain);
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            plain->velocities[i][axis] += simulation->timestep / 2 * plain->forces[i][axis];
    if (simulation->thermostat_every && step % simulation->thermostat_every == 0)
        boltzmann_draw(plain->velocities, count, simulation->seed, step, simulation->temperature);
}

static void assert_near(double actual, double expected, double tolerance)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("%.12g is not within %g of %.12g", actual, tolerance, expected);
}

/* In single precision, a pair or two may cross the cut-off a step early. */
static void assert_row(const struct outcome *outcome, uint32_t row, const struct plain *plain)
{
    const struct simulation *simulation = outcome->simulation;
    const struct system *start = &simulation->start;
    const double tolerance = simulation->is_double ? 1e-8 : 2e-3;
    struct moments moments = {0};
    for (uint32_t i = 0; i < start->count; i++) {
        triple place, velocity;
        outcome_place(outcome, frame_start(simulation, row) + i, place);
        outcome_vector(outcome, frame_start(simulation, row) + i, velocity);
        moments_add(&moments, plain->velocities[i]);
        for (int axis = 0; axis < 3; axis++) {
            const double edge = start->box[axis];
            assert_near(remainder(place[axis] * edge - plain->positions[i][axis], edge), 0,
                        tolerance);
            assert_near(velocity[axis], plain->velocities[i][axis], 20 * tolerance);
        }
    }
    assert_near(outcome->rows[row].kinetic, moments.squares / 2, 50 * tolerance);
    assert_near(outcome->rows[row].potential, plain->sums.potential, 50 * tolerance);
    assert_near(outcome->rows[row].virial, plain->sums.virial, 500 * tolerance);
}

static void assert_as_plain(const struct outcome *outcome)
{
    const struct simulation *simulation = outcome->simulation;
    const struct system *start = &simulation->start;
    triple *all = test_malloc(3 * sizeof(triple) * start->count);
    struct plain plain = {all, all + start->count, .forces = all + (size_t)2 * start->count};
    memcpy(plain.velocities, start->velocities, start->count * sizeof(triple));
    for (uint32_t i = 0; i < start->count; i++)
        for (int axis = 0; axis < 3; axis++)
            plain.positions[i][axis] = start->places[i][axis] * start->box[axis];
    find_plain_forces(simulation, &plain);
    for (uint32_t step = 0, row = 0; step <= simulation->steps; step++) {
        if (step > 0)
            take_plain_step(simulation, &plain, step);
        if (step % simulation->row_every == 0 || step == simulation->steps)
            assert_row(outcome, row++, &plain);
    }
    test_free(all);
}

/* A simulation on a device. It borrows the start, and must not be copied. */
struct loaded {
    const struct solver *solver;
    struct experiment experiment;
    struct input input;
    struct task task;
    void *state, *answer;
    struct run_report report;
};

static void load(struct loaded *loaded, const struct test_device *device,
                 const struct simulation *simulation)
{
    struct error error;
    *loaded = (struct loaded){
        solver_find(&md_workload, device->backend->family), .experiment.simulation = *simulation,
        .input = {&md_workload, .data = &loaded->experiment}, .task = {.input = &loaded->input},
        .answer = test_calloc(outcome_bytes(simulation), 1)};
    assert_ok(simulation_prepare(&loaded->experiment.simulation, &error), error);
    assert_ok(loaded->state = loaded->solver->load(device->handle, &loaded->input, &error), error);
}

static void unload(struct loaded *loaded)
{
    loaded->solver->close(loaded->state);
    test_free(loaded->answer);
}

static bool try_run(struct loaded *loaded, struct settings settings, struct error *error)
{
    loaded->report = (struct run_report){0};
    return loaded->solver->configure(loaded->state, &loaded->task, &settings, error) &&
           loaded->solver->reset(loaded->state, error) &&
           loaded->solver->run(loaded->state, &loaded->task, loaded->answer, &loaded->report,
                               error);
}

static void run_and_verify(struct loaded *loaded, struct settings settings)
{
    struct error error;
    struct audit audit = {&loaded->task, .answer = loaded->answer};
    assert_ok(try_run(loaded, settings, &error), error);
    assert_ok(md_verify(&audit, &error), error);
    assert_string_equal(audit.fault, "");
}

static struct settings usual_settings(void)
{
    return (struct settings){
        .tunables = {[TUNABLE_WORK_GROUP] = 24, [TUNABLE_LANES] = 3, [TUNABLE_THREADS] = 1}};
}

/* Those after the first on a GPU need no other program, unless the run is thorough. */
static size_t list_settings(const struct test_device *device, struct settings *list)
{
    size_t count = 0;
    list[count++] = usual_settings();
    if (is_gpu(device)) {
        list[count] = usual_settings();
        list[count++].tunables[TUNABLE_ROWS] = 3;
        if (is_thorough()) {
            list[count++] = (struct settings){0};
            list[count++] = (struct settings){.kernel = "naive"};
        }
    } else if (strcmp(device->backend->name, "simd") == 0) {
#ifdef __x86_64__
        list[count++] = (struct settings){.isa = "avx2", .tunables[TUNABLE_THREADS] = 1};
        list[count++] = (struct settings){.isa = "sse2", .tunables[TUNABLE_THREADS] = 3};
#endif
        list[count++] = (struct settings){.kernel = "naive", .tunables[TUNABLE_THREADS] = 3};
    }
    return count;
}

/* In each precision and with each of those settings. Frees the start, and returns how often the
 * last run built lists. */
static double check_everywhere(const struct test_device *device, struct simulation simulation)
{
    struct settings list[4];
    const size_t count = list_settings(device, list);
    struct loaded loaded;
    for (int bits = 32; bits <= (compiles_slowly(device) || !has_doubles(device) ? 32 : 64);
         bits *= 2) {
        simulation.is_double = bits == 64;
        load(&loaded, device, &simulation);
        const struct outcome outcome = outcome_of(&loaded.experiment.simulation, loaded.answer);
        for (size_t i = 0; i < count; i++) {
            run_and_verify(&loaded, list[i]);
            assert_as_plain(&outcome);
        }
        unload(&loaded);
    }
    system_free(&simulation.start);
    return loaded.report.tallies[TALLY_LIST_BUILDS];
}

static void a_hot_liquid_rebuilds_its_lists(void **state)
{
    assert_in_range(check_everywhere(*state, shaken(301, NULL, 5, 20)), 3, 8);
}

static void a_box_of_two_cutoffs_works(void **state)
{
    struct simulation simulation = shaken(108, NULL, 2, 16);
    simulation.cutoff = simulation.start.box[0] / 2;
    check_everywhere(*state, simulation);
}

static void a_dense_cluster_in_an_empty_box_outgrows_its_lists(void **state)
{
    check_everywhere(*state, shaken(150, (triple){700, 19, 90}, 2, 16));
}

static void two_particles_work(void **state)
{
    check_everywhere(*state, shaken(2, (triple){5, 6, 7}, 1, 3));
}

static void the_thermostat_draws_alike_everywhere(void **state)
{
    struct simulation simulation = shaken(130, (triple){6.4, 5.2, 9}, 0.8, 15);
    simulation.thermostat_every = 5;
    check_everywhere(*state, simulation);
}

static void all_pairs_agree(void **state)
{
    if (compiles_slowly(*state))
        skip();
    struct simulation simulation = shaken(141, NULL, 1, 8);
    simulation.cutoff = INFINITY;
    assert_int_equal(check_everywhere(*state, simulation), 0);
}

static void a_run_gives_the_same_bits_again_and_has_a_ceiling(void **state)
{
    struct simulation simulation = shaken(200, NULL, 3, 20);
    simulation.keeps_frames = false;
    struct loaded loaded;
    load(&loaded, *state, &simulation);
    run_and_verify(&loaded, usual_settings());
    const size_t bytes = outcome_bytes(&simulation);
    void *first = memcpy(test_malloc(bytes), loaded.answer, bytes);
    struct error error;
    double rate = 1;
    assert_ok(!loaded.solver->measure_ceiling ||
                  loaded.solver->measure_ceiling(loaded.state, &rate, &error),
              error);
    assert_true(rate > 0 && isfinite(rate));
    run_and_verify(&loaded, usual_settings());
    assert_memory_equal(loaded.answer, first, bytes);
    test_free(first);
    unload(&loaded);
    system_free(&simulation.start);
}

/* Two particles meet head on, and reach 0.3 apart without having felt much. */
static void a_collision_stops_the_run_at_its_step(void **state)
{
    struct simulation simulation = shaken(3, (triple){20, 20, 20}, 0, 50);
    memcpy(simulation.start.places, (triple[]){{0.5, 0.5, 0.5}, {0, 0, 0}, {0.245, 0, 0}},
           3 * sizeof(triple));
    simulation.start.velocities[1][0] = 184;
    struct loaded loaded;
    struct error error;
    load(&loaded, *state, &simulation);
    assert_false(try_run(&loaded, usual_settings(), &error));
    if (!strstr(error.message, "blew up at step 5: particle 2 "))
        fail_msg("%s", error.message);
    unload(&loaded);
    system_free(&simulation.start);
}

/* A GPU has room for fewer frames than these, and pauses while lists go stale. */
static void a_long_trajectory_comes_in_pieces(void **state)
{
    if (!is_thorough() || !has_doubles(*state))
        skip();
    struct simulation simulation = shaken(4000, NULL, 1, 400);
    simulation.row_every = 1;
    simulation.is_double = true;
    struct loaded loaded;
    load(&loaded, *state, &simulation);
    run_and_verify(&loaded, (struct settings){0});
    const struct outcome outcome = outcome_of(&loaded.experiment.simulation, loaded.answer);
    for (uint32_t row = 1; row < simulation.steps; row++) {
        triple before, after, velocity;
        outcome_place(&outcome, frame_start(&simulation, row - 1) + row, before);
        outcome_place(&outcome, frame_start(&simulation, row + 1) + row, after);
        outcome_vector(&outcome, frame_start(&simulation, row) + row, velocity);
        assert_near(remainder(after[0] - before[0], 1) * simulation.start.box[0],
                    2 * simulation.timestep * velocity[0], 1e-12);
        assert_near(outcome_thermo(&outcome, row).total, outcome_thermo(&outcome, 0).total, 0.02);
    }
    unload(&loaded);
    system_free(&simulation.start);
}

static void assert_refused(struct loaded *loaded, struct settings settings, const char *cause)
{
    struct error error;
    assert_false(try_run(loaded, settings, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    if (!strstr(error.message, cause))
        fail_msg("\"%s\" does not say \"%s\"", error.message, cause);
}

static void limits_are_named(void **state)
{
    struct test_device device = *(const struct test_device *)*state;
    test_device_open(&device, &(struct device_caps){.work_groups = 40, .loop_turns = 40});
    struct simulation simulation = shaken(256, NULL, 1, 1);
    struct loaded loaded;
    load(&loaded, &device, &simulation);
    assert_refused(&loaded, (struct settings){.kernel = "fast"}, "no kernel named fast");
    if (is_gpu(&device)) {
        assert_refused(&loaded, (struct settings){.tunables[TUNABLE_LANES] = 3}, "do not divide");
        assert_refused(&loaded, (struct settings){.tunables[TUNABLE_ROWS] = 4}, "the limit is 3");
        assert_refused(
            &loaded,
            (struct settings){.tunables = {[TUNABLE_WORK_GROUP] = 64, [TUNABLE_LANES] = 64}},
            "the limit is 40");
        if (!compiles_slowly(&device))
            assert_refused(&loaded, usual_settings(), "limit of 40 turns");
    }
    unload(&loaded);
    system_free(&simulation.start);
    test_device_close(&device);
}

/* Spoils one number of a right answer, and expects the verifier to name it. */
static void assert_noticed(struct loaded *loaded, double *number, double change, const char *fault)
{
    struct error error;
    struct audit audit = {&loaded->task, .answer = loaded->answer};
    const double right = *number;
    *number += change;
    assert_ok(md_verify(&audit, &error), error);
    *number = right;
    if (!strstr(audit.fault, fault))
        fail_msg("\"%s\" does not say \"%s\"", audit.fault, fault);
}

static void the_verifier_notices_each_kind_of_fault(void **state)
{
    const struct test_device *device = *state;
    if (strcmp(device->backend->name, "simd") != 0)
        skip();
    struct simulation simulation = shaken(2048, NULL, 1, 2);
    simulation.is_double = true;
    simulation.keeps_frames = false;
    struct loaded loaded;
    load(&loaded, device, &simulation);
    run_and_verify(&loaded, usual_settings());
    const struct outcome outcome = outcome_of(&simulation, loaded.answer);
    double *places = (double *)outcome.places, *vectors = (double *)outcome.vectors;
    const size_t frame = 3 * frame_start(&simulation, 0);
    assert_noticed(&loaded, &outcome.rows[0].potential, 1e-4, "potential at step 0");
    assert_noticed(&loaded, &outcome.rows[1].virial, NAN, "step 2 are not numbers");
    assert_noticed(&loaded, &outcome.rows[1].potential, 200, "the energy at step 2");
    assert_noticed(&loaded, &outcome.rows[1].kinetic, 1e-4, "kinetic energy at step 2");
    assert_noticed(&loaded, &places[4], 1e-9, "misplacement of particle 3 ");
    assert_noticed(&loaded, &vectors[4], 1e-6, "last force on particle 3 ");
    assert_noticed(&loaded, &vectors[frame], -2 * vectors[frame], "mean velocity");
    unload(&loaded);
    system_free(&simulation.start);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hot_liquid_rebuilds_its_lists),
        cmocka_unit_test(a_box_of_two_cutoffs_works),
        cmocka_unit_test(a_dense_cluster_in_an_empty_box_outgrows_its_lists),
        cmocka_unit_test(two_particles_work),
        cmocka_unit_test(the_thermostat_draws_alike_everywhere),
        cmocka_unit_test(all_pairs_agree),
        cmocka_unit_test(a_run_gives_the_same_bits_again_and_has_a_ceiling),
        cmocka_unit_test(a_collision_stops_the_run_at_its_step),
        cmocka_unit_test(a_long_trajectory_comes_in_pieces),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(the_verifier_notices_each_kind_of_fault),
    };
    return run_on_backends(tests, COUNT_OF(tests), argc, argv);
}

/* Particles as they are read, written and generated. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/random.h"
#include "support/text_stream.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/md/boltzmann.h"
#include "workloads/md/system_file.h"

#define HEADER "title\n2 atoms\n1 atom types\n0 8 xlo xhi\n-5 5 ylo yhi\n0 16 zlo zhi\n"
#define ATOMS "\nAtoms\n\n7 1 1 0 0\n3 1 -2 20 4\n"
#define BOX "Lattice=\"8 0 0 0 10 0 0 0 16\""

static bool read_text(struct system *system, const char *text, struct error *error)
{
    *system = (struct system){0};
    return system_read(system, scratch_file(text, strlen(text)), error);
}

static void assert_triple(const triple actual, const triple expected, double tolerance)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(actual[axis] - expected[axis]) <= tolerance))
            fail_msg("%.17g is not %.17g", actual[axis], expected[axis]);
}

static void every_spelling_gives_the_same_particles(void **state)
{
    (void)state;
    static const char *const texts[] = {
        HEADER ATOMS "\nVelocities\n\n7 0 0 0\n3 1 2 3\n",
        HEADER "0 bonds\n0 0 0 xy xz yz\r\nMasses\r\n1 1.0 # Ar\nPairIJ Coeffs # lj/cut/opt\n"
               "1 1 1 1 3\nAtoms # atomic\n3 1 6 0 4 -1 2 0\n7 1 1 0 0 0 0 0\n"
               "Velocities\n3 1 2 3\n7 0 0 0",
        "2\n" BOX " Properties=species:S:1:pos:R:3:vel:R:3\nAr -2 25 4 1 2 3\nAr 1 5 0 0 0 0\n\n",
        "2\n" BOX "\nX 0 0 0\nX 1 1 1\n 2 \nflag a=\"pbc=F \\\" \" Origin={0 -5 0} pbc=[T, T, T] "
        "lattice = [[8,0,0], [0,10,0], [0,0,16]] "
        "Properties=id:I:1:momenta:R:3:pos:R:3:species:S:1\n"
        "1 1 2 3 6 0 4 X\n2 0 0 0 1 0 0 X\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct system system;
        struct error error;
        assert_ok(read_text(&system, texts[i], &error), error);
        assert_int_equal(system.count, 2);
        assert_triple(system.box, (triple){8, 10, 16}, 0);
        assert_triple(system.places[0], (triple){0.75, 0.5, 0.25}, 0);
        assert_triple(system.places[1], (triple){0.125, 0.5, 0}, 0);
        assert_triple(system.velocities[0], (triple){1, 2, 3}, 0);
        system_free(&system);
    }
}

static void what_the_model_lacks_is_refused_by_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "empty"},
        {"ITEM: TIMESTEP\n0\n", "LAMMPS dump"},
        {">protein\nMKV\n", "no section"},
        {HEADER "1 0 0 xy xz yz\n" ATOMS, ":7: the box is triclinic"},
        {HEADER "1 bonds\n" ATOMS, "has bonds"},
        {HEADER "Masses\n1 39.9\n" ATOMS, "mass is 39.9"},
        {HEADER "Pair Coeffs\n1 1 3.4\n" ATOMS, "Pair Coeffs are 1 and 3.4"},
        {HEADER "Pair Coeffs # lj/cut/soft\n1 1 1 1\n" ATOMS, "style lj/cut/soft"},
        {HEADER "Atoms # charge\n", "style charge"},
        {HEADER "Atoms\n1 1 0.5 0 0 0\n", "6 columns"},
        {HEADER "Atoms\n1 1 0 0 0\n2 2 1 1 1\n", "several species"},
        {HEADER "Atoms\n1 1 0 0 0\n1 1 1 1 1\n", "two atoms have the id 1"},
        {HEADER "Atoms\n1 1 0 0 0\n", "1 of the header's 2"},
        {HEADER ATOMS "4 1 3 3 3\n", "more than the header's 2"},
        {HEADER ATOMS "Velocities\n3 0 0 0\n", "Velocities has 1 of"},
        {HEADER ATOMS "Velocities\n4 0 0 0\n", "atom 4 is not in Atoms"},
        {HEADER ATOMS "Velocities\n3 0 0 0\n3 0 0 0\n", "has a velocity already"},
        {"title\n2 atoms\n" ATOMS, "no length along x"},
        {"1\n" BOX "\nAr 0 0 0\n", "there must be from 2"},
        {"99999999999\n" BOX "\n", "there must be from 2"},
        {"2\nno box\nAr 0 0 0\nAr 1 1 1\n", ":2: there is no box"},
        {"2\nLattice=\"8 0 0 1 8 0 0 0 8\"\n", "triclinic"},
        {"2\n" BOX " pbc=\"T T F\"\n", "periodic"},
        {"2\n" BOX "\nAr 0 0 0\nKr 1 1 1\n", "Ar and Kr"},
        {"2\n" BOX "\nAr 0 0 0\nAr nan 1 1\n", ":4: 'nan' is not a finite"},
        {"2\n" BOX "\nAr 0 0 0\nAr 1e30 1 1\n", "particle 2 lies over"},
        {"2\n" BOX "\nAr 0 0 0\n", "ends after 1 of"},
        {"2\n" BOX "\nAr 0 0 0\nAr 1 1 1\nAr 2 2 2\n", "more rows"},
        {"2\n" BOX " Properties=species:S:1:pos:R:3:momenta:R:3\nAr 0 0 0 1 0 0\n", "momenta need"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct system system;
        struct error error;
        assert_false(read_text(&system, cases[i][0], &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        if (!strstr(error.message, cases[i][1]))
            fail_msg("\"%s\" does not say \"%s\"", error.message, cases[i][1]);
        system_free(&system);
    }
}

static struct system warm_crystal(uint32_t count, uint32_t seed)
{
    struct system system;
    struct error error;
    assert_ok(system_make_crystal(&system, count, &error), error);
    system.velocities = malloc(count * sizeof(triple));
    boltzmann_draw(system.velocities, count, seed, 0, 2);
    return system;
}

static char *text_of(const struct system *system, bool is_xyz)
{
    struct text_stream stream;
    struct error error;
    assert_ok(text_stream_open(&stream, &error), error);
    if (is_xyz)
        system_print_xyz(stream.file, system, "step=0");
    else
        system_print_lammps(stream.file, system);
    return text_stream_finish(&stream, &error);
}

static void written_files_read_back_and_damaged_ones_do_no_harm(void **state)
{
    (void)state;
    struct random random = {1};
    for (uint32_t round = 0; round < 200; round++) {
        struct system system = warm_crystal(2 + random_below(&random, 20), round), read;
        system.origin[round % 3] = -(double)random_below(&random, 5);
        char *text = text_of(&system, round % 2);
        struct error error;
        assert_ok(read_text(&read, text, &error), error);
        assert_int_equal(read.count, system.count);
        assert_triple(read.origin, system.origin, 0);
        assert_triple(read.box, system.box, 1e-14);
        for (uint32_t i = 0; i < system.count; i++) {
            assert_triple(read.places[i], system.places[i], 1e-13);
            assert_triple(read.velocities[i], system.velocities[i], 1e-13);
        }
        system_free(&read);

        static const char damage[] = "\n \"#=:-9x";
        text[random_below(&random, (uint32_t)strlen(text))] = damage[round % sizeof damage];
        assert_true(read_text(&read, text, &error) ? read.count == system.count
                                                   : error.kind == ERROR_INPUT);
        system_free(&read);
        system_free(&system);
        free(text);
    }
}

static void velocities_are_normal_at_rest_and_at_their_temperature(void **state)
{
    (void)state;
    const uint32_t count = 50000;
    struct system system = warm_crystal(count, 1);
    struct moments moments = {0};
    double fourths = 0, within_sigma = 0, products = 0;
    for (uint32_t i = 0; i < count; i++) {
        moments_add(&moments, system.velocities[i]);
        for (int axis = 0; axis < 3; axis++) {
            const double deviate = system.velocities[i][axis] / M_SQRT2;
            fourths += pow(deviate, 4) / (3 * count);
            within_sigma += (fabs(deviate) < 1) / (3.0 * count);
            products += deviate * system.velocities[i][(axis + 1) % 3] / (3 * count);
        }
    }
    const double volume = system.box[0] * system.box[1] * system.box[2];
    assert_triple(moments.momentum, (triple){0}, 1e-9);
    assert_triple((triple){moments.squares / (3 * count - 3), count / volume}, (triple){2, 0.8442},
                  1e-12);
    assert_triple((triple){fourths / 10, within_sigma, products / 3}, (triple){0.3, 0.6827}, 0.004);
    system_free(&system);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_particles),
        cmocka_unit_test(what_the_model_lacks_is_refused_by_name),
        cmocka_unit_test(written_files_read_back_and_damaged_ones_do_no_harm),
        cmocka_unit_test(velocities_are_normal_at_rest_and_at_their_temperature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

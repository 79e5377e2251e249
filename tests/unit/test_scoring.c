#include <string.h>

#include "support/basics.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

#if WITH_PARASAIL
#include <parasail.h>
#endif

static int32_t score(const struct scoring *scoring, char query, char subject)
{
    return scoring->matrix[scoring_code(scoring, query)][scoring_code(scoring, subject)];
}

static struct scoring load(const char *text)
{
    struct scoring scoring;
    struct error error;
    assert_ok(scoring_from_matrix(&scoring, scratch_file(text, strlen(text)), &error), error);
    return scoring;
}

static void blosum62_is_the_classic_table(void **state)
{
    (void)state;
    const struct scoring scoring = built_in_scoring("blosum62", 10, 2);
    assert_string_equal(scoring.name, "BLOSUM62");
    assert_string_equal(scoring.letters, "ARNDCQEGHILKMFPSTWYVBZX*");
    assert_false(scoring.is_dna);
    assert_int_equal(score(&scoring, 'W', 'W'), 11);
    /* The newer table has 4 and -1 here. */
    assert_int_equal(score(&scoring, 'B', 'N'), 3);
    assert_int_equal(score(&scoring, 'X', 'A'), 0);
    assert_int_equal(scoring_code(&scoring, 'U'), scoring_code(&scoring, 'X'));
}

#if WITH_PARASAIL
static void built_in_matrices_equal_parasails(void **state)
{
    (void)state;
    static const char *const names[] = {"blosum45", "blosum50", "blosum62", "blosum80",
                                        "blosum90", "pam30",    "pam70",    "pam250"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct scoring scoring = built_in_scoring(names[i], 10, 2);
        const parasail_matrix_t *peer = parasail_matrix_lookup(names[i]);
        assert_int_equal(scoring.letter_count, peer->size);
        for (const char *a = scoring.letters; *a; a++)
            for (const char *b = scoring.letters; *b; b++) {
                const int cell = peer->mapper[(int)*a] * peer->size + peer->mapper[(int)*b];
                assert_int_equal(score(&scoring, *a, *b), peer->matrix[cell]);
            }
    }
}
#endif

#define ROWS "A 5 -1 2 -3\nC -4 6 -5 1\nG -6 -7 7 -8\nT -9 0 -2 8\n"

static void rows_are_the_query_and_missing_letters_score_lowest(void **state)
{
    (void)state;
    const struct scoring scoring = load("A C G T\n" ROWS);
    assert_true(scoring.is_dna);
    assert_int_equal(score(&scoring, 'A', 'G'), 2);
    assert_int_equal(score(&scoring, 'G', 'A'), -6);
    assert_int_equal(score(&scoring, 'U', 'T'), 8);
    assert_int_equal(score(&scoring, 'R', 'A'), -9);
    assert_int_equal(score(&scoring, 'N', 'N'), -9);

    const struct scoring rna = load("A C G U\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 4\n");
    assert_int_equal(score(&rna, 'T', 'U'), 4);
}

static void every_layout_gives_the_same_scoring(void **state)
{
    (void)state;
    static const char *const layouts[] = {
        "# A comment\n\n   A  C  G  T # another\n" ROWS "\n# end",
        "My matrix\n\nA C G T\n" ROWS,
        "\xef\xbb\xbf"
        "a\tc\tg\tt\r\na\t5\t-1\t2\t-3\r\nc -4 6 -5 1\rg -6 -7 7 -8\rt -9 0 -2 8",
        "A C G T\n5 -1 2 -3\n-4 6 -5 1\n-6 -7 7 -8\n-9 0 -2 8\n",
        "T G C A\nG -8 7 -7 -6\nA -3 2 -1 5\nT 8 -2 0 -9\nC 1 -5 6 -4\n",
        ",\"A\",\"C\",\"G\",\"T\"\nA,+5,-1.0,2.00,-3\nC;-4;6;-5;1\nG,-6,-7,7,-8\nT,-9,0,-2,8\n,,,,"
        "\n",
    };
    const struct scoring clean = load("A C G T\n" ROWS);
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const struct scoring scoring = load(layouts[i]);
        assert_string_equal(scoring.letters, clean.letters);
        assert_memory_equal(scoring.matrix, clean.matrix, sizeof clean.matrix);
    }
}

static void bad_matrices_are_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "not a scoring matrix"},
        {">a\nMKV\n", "not a scoring matrix"},
        {"A C\nA 2.4 0.5\nC 0.5 11.5\n", ":2: 2.4 is a decimal score"},
        {"P C Master A C D\n1 Y 7-Y -5 -6 3\n", ":2: this is a position-specific"},
        {"A C A C\n1 2 3 4\n", "position-specific"},
        {"A C\n", "not a scoring matrix"},
        {"base,A,C\nA,nan,1\n", ":2: 'nan' is not a whole number"},
        {"A C\nA 1 5e-1\n", ":2: 5e-1 is a decimal score"},
        {"A C G\nA 1 2\n", ":2: row A has 2 scores for 3 columns"},
        {"A C\nA 1 two\n", ":2: 'two' is not a whole number"},
        {"A C\nA 1 99999999999999999999\n", "past the limit of 1000000"},
        {"A C\nA 1 2 3\n", ":2: row A has 3 scores for 2 columns"},
        {"A C\nA 1 2\nC 1\n", ":3: row C has 1 scores for 2 columns"},
        {"A C\nA 1 2\n", "no row for C"},
        {"A C\nA 1 2\nA 1 2\n", ":3: row A appears twice"},
        {"A C\nW 1 2\n", ":2: row W has no column"},
        {"A C\n1 2\n3 4\n5 6\n", ":4: more rows than the 2 columns"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct scoring scoring;
        struct error error = {0};
        const char *path = scratch_file(cases[i][0], strlen(cases[i][0]));
        if (scoring_from_matrix(&scoring, path, &error) || error.kind != ERROR_INPUT ||
            !strstr(error.message, cases[i][1]) || !strstr(error.message, path))
            fail_msg("expected %s, got %s", cases[i][1], error.message);
    }
}

static void a_mismatch_costs_the_same_with_either_sign(void **state)
{
    (void)state;
    for (long mismatch = -3; mismatch <= 3; mismatch += 6) {
        struct scoring scoring;
        struct error error;
        assert_ok(scoring_from_match(&scoring, 2, mismatch, &error), error);
        assert_int_equal(score(&scoring, 'T', 'U'), 2);
        assert_int_equal(score(&scoring, 'A', 'C'), -3);
        assert_int_equal(score(&scoring, 'N', 'N'), -3);
    }
}

static void opening_a_gap_costs_at_least_extending_it(void **state)
{
    (void)state;
    struct scoring scoring;
    struct error error;
    assert_true(scoring_set_gaps(&scoring, 0, 0, &error));
    assert_true(scoring_set_gaps(&scoring, 3, 3, &error));
    assert_false(scoring_set_gaps(&scoring, 2, 3, &error));
    assert_false(scoring_set_gaps(&scoring, 2, -1, &error));
    assert_false(scoring_set_gaps(&scoring, SCORING_COST_MAX + 1, 1, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blosum62_is_the_classic_table),
#if WITH_PARASAIL
        cmocka_unit_test(built_in_matrices_equal_parasails),
#endif
        cmocka_unit_test(rows_are_the_query_and_missing_letters_score_lowest),
        cmocka_unit_test(every_layout_gives_the_same_scoring),
        cmocka_unit_test(bad_matrices_are_refused_with_the_cause),
        cmocka_unit_test(a_mismatch_costs_the_same_with_either_sign),
        cmocka_unit_test(opening_a_gap_costs_at_least_extending_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

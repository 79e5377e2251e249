/* The expected figures are those that BLAST 2.12.0 printed. */
#include <math.h>
#include <string.h>

#include "support/basics.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/smith_waterman/significance.h"

static void check(struct scoring scoring, int32_t score, struct search_space space, double bits,
                  double evalue)
{
    struct error error;
    struct significance significance;
    assert_ok(significance_find(&significance, &scoring, &error), error);
    assert_true(fabs(significance_bits(&significance, score) - bits) < 0.01);
    assert_true(fabs(significance_evalue(&significance, score, space) / evalue - 1) < 0.01);
}

static void proteins_agree_with_blastp(void **state)
{
    (void)state;
    check(built_in_scoring("BLOSUM62", 10, 2), 71, (struct search_space){1880, 1262, 90035, 200},
          31.5158, 0.0475834);
    check(built_in_scoring("BLOSUM62", 12, 1), 165, (struct search_space){33, 1880, 90035, 200},
          68.1662, 3.37068e-18);
    check(built_in_scoring("BLOSUM45", 17, 2), 75, (struct search_space){1880, 693, 90035, 200},
          26.5733, 1.37414);
    check(built_in_scoring("BLOSUM50", 15, 2), 210, (struct search_space){33, 1880, 90035, 200},
          63.3089, 1.64312e-16);
    check(built_in_scoring("BLOSUM90", 11, 1), 59, (struct search_space){1880, 1262, 90035, 200},
          28.4215, 0.4413);
    check(built_in_scoring("/usr/share/ncbi/data/BLOSUM80", 11, 1), 60,
          (struct search_space){1880, 1262, 90035, 200}, 29.698, 0.180916);
    check(built_in_scoring("PAM30", 10, 1), 248, (struct search_space){33, 1880, 90035, 200},
          108.374, 4.7994e-31);
    check(built_in_scoring("PAM70", 11, 1), 53, (struct search_space){1880, 871, 90035, 200},
          25.7087, 2.93745);
    check(built_in_scoring("PAM250", 16, 2), 147, (struct search_space){33, 1880, 90035, 200},
          43.9787, 6.57562e-10);
}

static void dna_agrees_with_blastn(void **state)
{
    (void)state;
    check(dna_scoring(2, -3, 7, 2), 89, (struct search_space){95, 136, 1011, 8}, 81.5362,
          4.13113e-20);
    check(dna_scoring(1, -3, 10, 2), 117, (struct search_space){186, 261, 1011, 8}, 232.428,
          1.815e-65);
    check(dna_scoring(2, -4, 6, 2), 88, (struct search_space){95, 136, 1011, 8}, 82.9165,
          8.66982e-21);
}

static void refuses(struct scoring scoring, const char *cause)
{
    struct error error;
    assert_false(significance_find(&(struct significance){0}, &scoring, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_non_null(strstr(error.message, cause));
}

static void nothing_is_guessed(void **state)
{
    (void)state;
    refuses(built_in_scoring("BLOSUM62", 11, 3), "10/1, 11/1, 12/1");
    refuses(built_in_scoring("BLOSUM80", 11, 1), "NCBI's BLOSUM80");
    refuses(dna_scoring(2, -3, 10, 2), "7/2");
    refuses(dna_scoring(4, -6, 7, 2), "14/4");
    refuses(dna_scoring(1, -6, 7, 2), "1/-5");

    struct scoring edited = built_in_scoring("BLOSUM62", 12, 1);
    edited.matrix[19][3]++;
    refuses(edited, "the matrix BLOSUM62");
    edited = dna_scoring(2, -3, 7, 2);
    edited.matrix[3][1]++;
    refuses(edited, "--match/--mismatch");
}

static void a_higher_score_is_never_likelier(void **state)
{
    (void)state;
    const struct scoring scorings[] = {built_in_scoring("BLOSUM62", 10, 1),
                                       built_in_scoring("PAM30", 10, 1), dna_scoring(2, -3, 7, 2)};
    const size_t lengths[] = {1, 2, 30, 1000, 1 << 30};
    for (size_t i = 0; i < COUNT_OF(scorings) * COUNT_OF(lengths) * COUNT_OF(lengths); i++) {
        const size_t query = lengths[i % COUNT_OF(lengths)];
        const size_t subject = lengths[i / COUNT_OF(lengths) % COUNT_OF(lengths)];
        const struct search_space space = {query, subject, 9 * subject, 9};
        struct error error;
        struct significance significance;
        assert_ok(significance_find(&significance, &scorings[i % COUNT_OF(scorings)], &error),
                  error);
        double before = INFINITY;
        for (int64_t score = 0; score <= SCORE_MAX; score += 1 + score / 8) {
            const double evalue = significance_evalue(&significance, (int32_t)score, space);
            assert_true(isfinite(evalue) && evalue >= 0 && evalue <= before);
            before = evalue;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proteins_agree_with_blastp),
        cmocka_unit_test(dna_agrees_with_blastn),
        cmocka_unit_test(nothing_is_guessed),
        cmocka_unit_test(a_higher_score_is_never_likelier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

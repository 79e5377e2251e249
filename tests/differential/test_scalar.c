/* The scalar backend, and the reference kernel on scores that can be worked out by hand. */
#include "tests/support/cases.h"
#include "tests/support/test.h"
#include "workloads/smith_waterman/reference.h"

extern const struct backend scalar_backend;

static void a_gap_costs_open_then_extend(void **state)
{
    (void)state;
    const struct scoring scoring = {
        .letter_count = 2, .matrix = {{10, -50}, {-50, 10}}, .gap_open = 7, .gap_extend = 2};
    const struct sequence plain = {(const uint8_t[]){0, 0, 0, 0}, 4};
    const struct sequence gapped = {(const uint8_t[]){0, 0, 1, 1, 1, 0, 0}, 7};
    struct reference_row rows[7];
    assert_int_equal(reference_score(&scoring, plain, gapped, rows), 40 - 7 - 2 - 2);
    assert_int_equal(reference_score(&scoring, gapped, plain, rows), 40 - 7 - 2 - 2);
}

static void matrix_rows_are_the_querys_letters(void **state)
{
    (void)state;
    const struct scoring scoring = {.letter_count = 2, .matrix = {{0, 3}, {5, 0}}};
    const struct sequence first = {(const uint8_t[]){0}, 1}, second = {(const uint8_t[]){1}, 1};
    struct reference_row row;
    assert_int_equal(reference_score(&scoring, first, second, &row), 3);
}

static void backend_scores_every_subject(void **state)
{
    (void)state;
    check_cases(&(struct case_target){&scalar_backend, .solver = &search_scalar_solver},
                CASES_SMALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_costs_open_then_extend),
        cmocka_unit_test(matrix_rows_are_the_querys_letters),
        cmocka_unit_test(backend_scores_every_subject),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

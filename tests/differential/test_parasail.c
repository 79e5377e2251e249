/* parasail was written by others, so agreeing with it checks the reference kernel itself. */
#include <string.h>

#include "support/basics.h"
#include "tests/support/cases.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

extern const struct backend parasail_backend, simd_backend;

static void is_exact_or_refuses(void **state)
{
    (void)state;
    struct case_target target = {&parasail_backend, .solver = &search_parasail_solver};
    check_cases(&target, CASES_ALL & ~(unsigned)CASES_COSTS);
    target.may_refuse = true;
    assert_true(check_cases(&target, CASES_COSTS).refusals > 0);
}

static void add_copy(struct sequence_set *set, struct sequence sequence)
{
    struct error error;
    assert_ok(sequence_set_add(set, "protein", sequence, &error), error);
}

/* Each query is in the database too, so that some scores overflow. */
static void agrees_on_real_proteins(void **state)
{
    (void)state;
    const struct scoring scorings[] = {built_in_scoring("BLOSUM62", 10, 2),
                                       built_in_scoring("BLOSUM50", 13, 2),
                                       built_in_scoring("PAM30", 9, 1)};
    struct sequence_set proteins = read_sequences(REAL_PROTEINS_PATH, &scorings[0]);
    for (size_t i = 0; i < COUNT_OF(scorings); i++) {
        assert_string_equal(scorings[i].letters, scorings[0].letters);
        struct sequence_set queries = {0}, database = {0};
        for (size_t j = i; j < proteins.count; j += 100) {
            const struct sequence protein = sequence_at(&proteins, j);
            add_copy(&database, protein);
            if (queries.count < 2 && protein.length > 80 && protein.length < 250)
                add_copy(&queries, protein);
        }
        const struct case_target checked[] = {
            {&parasail_backend, .solver = &search_parasail_solver},
            {&simd_backend, .solver = &search_simd_solver}};
        for (size_t j = 0; j < COUNT_OF(checked); j++) {
            const struct case_totals totals =
                check_search(&checked[j], scorings[i].name, &scorings[i], &queries, &database);
            assert_in_range(totals.rescored, 2, 20);
        }
        sequence_set_free(&queries);
        sequence_set_free(&database);
    }
    sequence_set_free(&proteins);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_exact_or_refuses),
        cmocka_unit_test(agrees_on_real_proteins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <string.h>

#include "library/aligning.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"

/* The subjects of a search are only sampled, so a device's wrong score may come this far. */
static void the_first_wrong_score_is_named(void **state)
{
    (void)state;
    const char fasta[] = ">a\nWWW\n>b\nWW\n>c\nW\n";
    struct search search = {.scoring = built_in_scoring("BLOSUM62", 10, 2)};
    search.queries = read_sequences(scratch_file(fasta, strlen(fasta)), &search.scoring);
    search.database = search.queries;
    const struct aligning aligning = {&search, ALIGNMENT_LOCAL, .threads = 3, .has_scores = true};
    struct finding findings[] = {
        {.subject = 0, .score = 33}, {.subject = 1, .score = 21}, {.subject = 2, .score = 12}};

    struct error error;
    assert_false(align_findings(&aligning, findings, COUNT_OF(findings), &error));
    assert_int_equal(error.kind, ERROR_FAILED);
    assert_string_equal(
        error.message,
        "a against b: wrong score: the search gave 21, but the best alignment has 22");
    for (size_t i = 0; i < COUNT_OF(findings); i++)
        alignment_free(&findings[i].alignment);
    sequence_set_free(&search.queries);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_wrong_score_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

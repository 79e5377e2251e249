/* What is too large to recompute at once. */
#include "harness/measure/verifier.h"
#include "tests/support/test.h"
#include "workloads/smith_waterman/reference.h"
#include "workloads/smith_waterman/workload.h"

enum {
    SUBJECTS = 200,
    QUERY_LENGTH = 20,
    UNSAMPLED_SUBJECT = 150,
};

struct answer {
    int32_t scores[SUBJECTS];
    char checksum[HASH_TEXT_SIZE];
};

static struct answer answer_of(const struct input *input, bool is_right)
{
    const struct search *search = input->data;
    struct answer answer;
    struct reference_row rows[QUERY_LENGTH];
    for (size_t i = 0; i < SUBJECTS; i++)
        answer.scores[i] = reference_score(&search->scoring, sequence_at(&search->queries, 0),
                                           sequence_at(&search->database, i), rows);
    if (!is_right)
        answer.scores[UNSAMPLED_SUBJECT] = 0;
    answer_hash(input, answer.scores, answer.checksum);
    return answer;
}

static bool passes(struct verifier *verifier, const struct task *task, const struct answer *answer)
{
    char fault[REASON_SIZE];
    struct error error;
    assert_ok(verifier_check(verifier, task, answer->scores, answer->checksum, fault, &error),
              error);
    return !fault[0];
}

static struct input *build_input(void)
{
    struct search_options options = search_defaults;
    options.database_size = SUBJECTS;
    const struct problem_options common = {.sizes = {{QUERY_LENGTH}, 1}};
    struct input *input = NULL;
    struct error error;
    assert_ok(smith_waterman_workload.build(&common, &options, &input, &error), error);
    return input;
}

static void scores_that_contradict_a_resumed_run_never_pass_by_being_repeated(void **state)
{
    (void)state;
    struct input *input = build_input();
    struct error error;
    const struct task *task = input->tasks;
    const struct answer right = answer_of(input, true), wrong = answer_of(input, false);
    struct verifier verifier = {.work_max = (double)task->work / 10};
    assert_ok(verifier_adopt(&verifier, task, right.checksum, &error), error);

    char reason[REASON_SIZE];
    assert_false(passes(&verifier, task, &wrong));
    assert_false(passes(&verifier, task, &wrong));
    assert_true(passes(&verifier, task, &right));
    assert_false(verifier_retracts(&verifier, task, right.checksum, reason));
    assert_false(passes(&verifier, task, &wrong));

    verifier_free(&verifier);
    inputs_free(input);
}

static void a_subject_scores_the_same_in_two_parts_wherever_it_is_cut(void **state)
{
    (void)state;
    struct input *input = build_input();
    const struct search *search = input->data;
    const struct sequence query = sequence_at(&search->queries, 0);
    struct reference_row rows[QUERY_LENGTH];
    for (size_t i = 0; i < 5; i++) {
        const struct sequence whole = i ? sequence_at(&search->database, i) : query;
        const int32_t expected = reference_score(&search->scoring, query, whole, rows);
        for (size_t cut = 0; cut <= whole.length; cut++) {
            const struct sequence head = {whole.residues, cut};
            const struct sequence tail = {whole.residues + cut, whole.length - cut};
            const int32_t first = reference_score(&search->scoring, query, head, rows);
            const int32_t second = reference_continue(&search->scoring, query, tail, rows);
            assert_int_equal(MAX(first, second), expected);
        }
    }
    inputs_free(input);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_that_contradict_a_resumed_run_never_pass_by_being_repeated),
        cmocka_unit_test(a_subject_scores_the_same_in_two_parts_wherever_it_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

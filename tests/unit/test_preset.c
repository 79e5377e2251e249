#include <string.h>

#include "support/basics.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/agenda.h"
#include "workloads/smith_waterman/swissprot.h"
#include "workloads/smith_waterman/workload.h"

#define WITH_WORKLOAD(members) "{\"preset_version\": 1, \"workload\": {" members "}}"

struct resolved {
    struct agenda agenda;
    struct search_options options;
    struct number_list study_lengths;
    struct search_spec spec;
};

/* The caller frees the agenda. */
static bool resolve(struct resolved *resolved, const char *preset, struct error *error)
{
    resolved->options = search_defaults;
    const struct workload_flags flags = {.preset = preset, .own = {&resolved->options}};
    return agenda_resolve(&resolved->agenda, &flags, &(struct given_flags){0}, NULL, error) &&
           search_spec_of(&resolved->agenda.items->common, &resolved->options,
                          &resolved->study_lengths, &resolved->spec, error);
}

static void paper_is_the_study(void **state)
{
    (void)state;
    struct resolved resolved;
    struct error error;
    assert_ok(resolve(&resolved, "PAPER", &error), error);
    assert_string_equal(resolved.agenda.preset.name, "paper");

    const struct search_spec *spec = &resolved.spec;
    assert_int_equal(spec->database_size, 565928);
    assert_int_equal(spec->query_length_count, STUDY_QUERY_COUNT);
    for (size_t i = 0; i < STUDY_QUERY_COUNT; i++)
        assert_int_equal(spec->query_lengths[i], study_query_lengths[i]);
    assert_string_equal(spec->matrix, "BLOSUM62");
    assert_int_equal(spec->gap_open, 10);
    assert_int_equal(spec->gap_extend, 2);
    agenda_free(&resolved.agenda);
}

static void what_a_file_leaves_out_has_its_default(void **state)
{
    (void)state;
    static const char text[] = WITH_WORKLOAD("\"query_length\": 99, \"match\": 4, \"seed\": null");
    struct resolved resolved;
    struct error error;
    assert_ok(resolve(&resolved, scratch_file(text, strlen(text)), &error), error);

    const struct search_spec *spec = &resolved.spec;
    assert_int_equal(spec->query_length_count, 1);
    assert_int_equal(spec->query_lengths[0], 99);
    assert_null(spec->matrix);
    assert_int_equal(spec->match, 4);
    assert_int_equal(spec->mismatch, -3);
    assert_int_equal(spec->seed, 1);
    agenda_free(&resolved.agenda);
}

static void bad_presets_are_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{\"schema_version\": 1}", "not a preset"},
        {"{\"preset_version\": 1, \"workloads\": {}}", "needs \"preset_version\": 2"},
        {"{\"preset_version\": 2, \"workloads\": {\"fft\": {}}}", "workloads: unknown key 'fft'"},
        {WITH_WORKLOAD("\"problem\": \"grid\""), "there is no problem 'grid'"},
        {"{\"preset_version\": 3, \"novelty\": 1}", "needs a newer swbench"},
        {"{\"preset_version\": 1, \"workload\": []}", "workload: expected an object"},
        {WITH_WORKLOAD("\"gap-open\": 5"), "unknown key 'gap-open'; the keys are"},
        {WITH_WORKLOAD("\"seed\": 1, \"seed\": 2"), "seed appears twice"},
        {WITH_WORKLOAD("\"seed\": \"1\""), "workload: seed: expected a number"},
        {WITH_WORKLOAD("\"seed\": 1e300"), "workload: seed: expected a number"},
        {WITH_WORKLOAD("\"gap_open\": 1.5"), "gap_open: expected a whole number"},
        {WITH_WORKLOAD("\"query_length\": []"), "query_length: expected from 1 to"},
        {WITH_WORKLOAD("\"query_length\": [5, 0]"), "query_length: expected a number from 1"},
        {WITH_WORKLOAD("\"matrix\": 62"), "matrix: expected a text"},
        {WITH_WORKLOAD("\"db\": [\"a.fa\", \"\"]"), "db: the path is empty"},
        {WITH_WORKLOAD("\"alphabet\": \"amino\""), "'amino' is not one of protein, dna"},
        {WITH_WORKLOAD("\"both_strands\": 1"), "expected true or false"},
        {WITH_WORKLOAD("\"matrix\": \"PAM30\", \"match\": 1"), "match or matrix, not both"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct resolved resolved;
        struct error error = {0};
        const char *path = scratch_file(cases[i][0], strlen(cases[i][0]));
        if (resolve(&resolved, path, &error) || error.kind != ERROR_INPUT ||
            !strstr(error.message, cases[i][1]) || !strstr(error.message, path))
            fail_msg("expected %s, got %s", cases[i][1], error.message);
        agenda_free(&resolved.agenda);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paper_is_the_study),
        cmocka_unit_test(what_a_file_leaves_out_has_its_default),
        cmocka_unit_test(bad_presets_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

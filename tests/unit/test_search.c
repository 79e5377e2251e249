#include <string.h>

#include "support/basics.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/smith_waterman/reference.h"
#include "workloads/smith_waterman/search.h"
#include "workloads/smith_waterman/swissprot.h"
#include "workloads/workload.h"

static const long LENGTH_567[] = {567};
static const struct search_spec SMALL = {.query_lengths = LENGTH_567,
                                         .query_length_count = 1,
                                         .database_size = 1000,
                                         .seed = 1,
                                         .matrix = "BLOSUM62",
                                         .match = 2,
                                         .mismatch = -3,
                                         .gap_open = 10,
                                         .gap_extend = 2};

static struct search build(const struct search_spec *spec)
{
    struct search search;
    struct error error;
    assert_ok(search_build(&search, spec, &error), error);
    return search;
}

struct id {
    char text[HASH_TEXT_SIZE];
};

static struct id id_of(const struct search_spec *spec, size_t query)
{
    struct id id;
    struct search search = build(spec);
    search_query_id(&search, query, id.text);
    search_free(&search);
    return id;
}

/* Published results are compared by these values, so a change here breaks them all. */
static void hashes_are_the_same_everywhere(void **state)
{
    (void)state;
    assert_string_equal(id_of(&SMALL, 0).text, "0a13e58eb9c1407d");
    char checksum[HASH_TEXT_SIZE];
    answer_hash(&(struct input){.answer_words = 3}, (const int32_t[]){1, 256, 178965}, checksum);
    assert_string_equal(checksum, "31548c4c92283699");
}

static void an_id_does_not_depend_on_the_other_queries(void **state)
{
    (void)state;
    struct search_spec spec = SMALL;
    spec.query_lengths = (const long[]){9000, 300, 300, 567};
    spec.query_length_count = 4;
    assert_string_equal(id_of(&spec, 2).text, id_of(&SMALL, 0).text);
}

static void whatever_changes_scores_changes_the_id(void **state)
{
    (void)state;
    struct search_spec specs[11];
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        specs[i] = SMALL;
    specs[1].query_lengths = (const long[]){566};
    specs[2].database_size++;
    specs[3].seed++;
    specs[4].matrix = "PAM250";
    specs[5].gap_open++;
    specs[6].gap_extend++;
    specs[7].matrix = specs[8].matrix = specs[9].matrix = specs[10].matrix = NULL;
    specs[8].match++;
    specs[9].mismatch++;
    specs[10].both_strands = true;

    struct id ids[COUNT_OF(specs)];
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        ids[i] = id_of(&specs[i], 0);
        for (size_t earlier = 0; earlier < i; earlier++)
            assert_string_not_equal(ids[i].text, ids[earlier].text);
    }
}

static struct id id_with_database(const char *text)
{
    struct search_spec spec = SMALL;
    spec.database_paths = (struct text_list){{scratch_file(text, strlen(text))}, 1};
    return id_of(&spec, 0);
}

static void an_id_follows_sequences_and_not_their_names(void **state)
{
    (void)state;
    const struct id id = id_with_database(">a\nMKV\n>b\nLAW\n");
    assert_string_equal(id.text, id_with_database(">x\nmk\nv\n>y\nlaw").text);
    assert_string_not_equal(id.text, id_with_database(">a\nMK\n>b\nVLAW\n").text);
}

static void lengths_at_full_size_are_swiss_prots(void **state)
{
    (void)state;
    const size_t count = 565928;
    uint64_t residues = 0, over_2500 = 0;
    for (size_t rank = 0; rank < count; rank++) {
        const uint32_t length = swissprot_length(rank, count);
        residues += length;
        over_2500 += length > 2500;
    }
    assert_in_range(residues, 204173280 - 100000, 204173280 + 100000);
    assert_in_range(over_2500, 1430, 1460);
    assert_int_equal(swissprot_length(0, count), 2);
    assert_int_equal(swissprot_length(count - 1, count), 35213);
}

static void small_databases_keep_the_shape(void **state)
{
    (void)state;
    static const long sizes[] = {1, 7, 100, 499, 500, 5000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct search_spec spec = SMALL;
        spec.database_size = sizes[i];
        struct search search = build(&spec);
        const struct sequence_set *database = &search.database;
        assert_int_equal(database->count, sizes[i]);
        assert_true(sequence_set_longest(database) < 10000);
        if (sizes[i] >= 100)
            assert_in_range(database->residue_count, 330 * sizes[i], 400 * sizes[i]);
        search_free(&search);
    }
}

static void residues_are_as_common_as_in_swiss_prot(void **state)
{
    (void)state;
    struct search search = build(&SMALL);
    const struct sequence_set *database = &search.database;
    size_t counts[MATRIX_STRIDE] = {0};
    for (size_t i = 0; i < database->residue_count; i++)
        counts[database->residues[i]]++;
    const double per_mille = (double)database->residue_count / 1000;
    assert_in_range((double)counts[scoring_code(&search.scoring, 'L')] / per_mille, 94, 98);
    assert_in_range((double)counts[scoring_code(&search.scoring, 'W')] / per_mille, 10, 11);
    search_free(&search);
}

static bool holds_copy(const struct sequence_set *database, struct sequence query)
{
    for (size_t i = 0; i < database->count; i++) {
        const struct sequence subject = sequence_at(database, i);
        if (memmem(subject.residues, subject.length, query.residues, query.length))
            return true;
    }
    return false;
}

static void queries_of_any_length_are_planted(void **state)
{
    (void)state;
    struct search_spec spec = SMALL;
    spec.query_lengths = (const long[]){30, 144, 300, 1000, 5000, 5478};
    spec.query_length_count = 6;
    struct search search = build(&spec);
    for (size_t i = 0; i < spec.query_length_count; i++) {
        const struct sequence query = sequence_at(&search.queries, i);
        assert_int_equal(query.length, spec.query_lengths[i]);
        assert_true(holds_copy(&search.database, query));
    }
    search_free(&search);
}

static void relatives_score_between_chance_and_the_copy(void **state)
{
    (void)state;
    struct search search = build(&SMALL);
    const struct sequence query = sequence_at(&search.queries, 0);
    struct reference_row rows[567];
    const int32_t own = reference_score(&search.scoring, query, query, rows);
    size_t relatives = 0;
    for (size_t i = 0; i < search.database.count; i++)
        if (strstr(sequence_name(&search.database, i), "relative_of_query_567")) {
            const struct sequence subject = sequence_at(&search.database, i);
            assert_in_range(reference_score(&search.scoring, query, subject, rows), 100, own - 1);
            relatives++;
        }
    assert_int_equal(relatives, 2);
    search_free(&search);
}

static void both_strands_add_the_reverse_complement_and_its_cells(void **state)
{
    (void)state;
    static const char query[] = ">q\nAACGUN\n";
    struct search_spec spec = SMALL;
    spec.query_paths = (struct text_list){{scratch_file(query, strlen(query))}, 1};
    spec.matrix = NULL;
    spec.both_strands = true;
    struct search search = build(&spec);
    const struct sequence reverse = sequence_at(&search.reverse_queries, 0);
    assert_int_equal(reverse.length, 6);
    for (size_t i = 0; i < reverse.length; i++)
        assert_int_equal(search.scoring.letters[reverse.residues[i]], "NACGTT"[i]);
    assert_int_equal(search_cells(&search, 0), 2 * reverse.length * search.database.residue_count);
    search_free(&search);
}

static void scores_that_could_overflow_are_refused(void **state)
{
    (void)state;
    struct search_spec spec = SMALL;
    spec.matrix = NULL;
    spec.match = SCORING_COST_MAX;
    spec.query_lengths = (const long[]){SCORE_MAX / SCORING_COST_MAX};
    struct search search = build(&spec);
    search_free(&search);

    struct error error;
    spec.query_lengths = (const long[]){SCORE_MAX / SCORING_COST_MAX + 1};
    assert_false(search_build(&search, &spec, &error));
    assert_non_null(strstr(error.message, "could pass the limit"));

    spec.database_size = 1; /* no alignment is longer than the subject */
    search = build(&spec);
    search_free(&search);
}

/* The library does this for every query, and for every alignment. */
static void an_ordinary_query_is_accepted_without_a_look_at_the_subjects(void **state)
{
    (void)state;
    struct search search = build(&SMALL), blind = search;
    struct error error;
    blind.database.entries = NULL;
    assert_ok(search_accept_queries(&blind, &error), error);
    search_free(&search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_are_the_same_everywhere),
        cmocka_unit_test(an_id_does_not_depend_on_the_other_queries),
        cmocka_unit_test(whatever_changes_scores_changes_the_id),
        cmocka_unit_test(an_id_follows_sequences_and_not_their_names),
        cmocka_unit_test(lengths_at_full_size_are_swiss_prots),
        cmocka_unit_test(small_databases_keep_the_shape),
        cmocka_unit_test(residues_are_as_common_as_in_swiss_prot),
        cmocka_unit_test(queries_of_any_length_are_planted),
        cmocka_unit_test(relatives_score_between_chance_and_the_copy),
        cmocka_unit_test(both_strands_add_the_reverse_complement_and_its_cells),
        cmocka_unit_test(scores_that_could_overflow_are_refused),
        cmocka_unit_test(an_ordinary_query_is_accepted_without_a_look_at_the_subjects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Every alignment, scored again from its runs, must give its own score and that of parasail's
 * scalar code, under every instruction set. */
#include <stdlib.h>
#include <string.h>

#include "kernels/isa.h"
#include "kernels/smith_waterman/align/align.h"
#include "support/basics.h"
#include "tests/support/inputs.h"
#include "tests/support/pairs.h"
#include "tests/support/test.h"

enum {
    LENGTH_MAX = 40000,
    MODE_COUNT = 3,
};

static int64_t score_runs(const struct pair *pair, const struct alignment *alignment)
{
    const struct scoring *scoring = pair->scoring;
    size_t i = alignment->query_start, j = alignment->subject_start;
    int64_t score = 0;
    for (size_t index = 0; index < alignment->run_count; index++) {
        const struct operation_run run = alignment->runs[index];
        assert_true(run.length > 0);
        assert_true(index == 0 || run.operation != alignment->runs[index - 1].operation);
        for (uint32_t k = 0; k < run.length; k++) {
            if (run.operation == OPERATION_PAIR)
                score += scoring->matrix[pair->query.residues[i]][pair->subject.residues[j]];
            else
                score -= k == 0 ? scoring->gap_open : scoring->gap_extend;
            i += run.operation != OPERATION_DELETION;
            j += run.operation != OPERATION_INSERTION;
        }
    }
    assert_int_equal(i, alignment->query_end);
    assert_int_equal(j, alignment->subject_end);
    return score;
}

static void check_ends(const struct pair *pair, const struct alignment *alignment)
{
    const int starts = (alignment->query_start == 0) + (alignment->subject_start == 0);
    const int ends = (alignment->query_end == pair->query.length) +
                     (alignment->subject_end == pair->subject.length);
    assert_true(alignment->query_end <= pair->query.length);
    assert_true(alignment->subject_end <= pair->subject.length);
    if (pair->mode != ALIGNMENT_LOCAL) {
        assert_true(MIN(starts, ends) >= (pair->mode == ALIGNMENT_GLOBAL ? 2 : 1));
    } else if (alignment->score == 0) {
        assert_int_equal(alignment->run_count, 0);
    } else {
        assert_int_equal(alignment->runs[0].operation, OPERATION_PAIR);
        assert_int_equal(alignment->runs[alignment->run_count - 1].operation, OPERATION_PAIR);
    }
}

static int32_t parasail_score(const struct pair *pair)
{
    parasail_function_t *const functions[] = {[ALIGNMENT_LOCAL] = parasail_sw,
                                              [ALIGNMENT_GLOBAL] = parasail_nw,
                                              [ALIGNMENT_SEMI_GLOBAL] = parasail_sg};
    struct peer_matrix peer;
    peer_matrix_fill(&peer, pair->scoring);
    parasail_result_t *result =
        functions[pair->mode]((const char *)pair->query.residues, (int)pair->query.length,
                              (const char *)pair->subject.residues, (int)pair->subject.length,
                              pair->scoring->gap_open, pair->scoring->gap_extend, &peer.matrix);
    const int32_t score = parasail_result_get_score(result);
    parasail_result_free(result);
    return score;
}

static bool are_same(const struct alignment *a, const struct alignment *b)
{
    return a->score == b->score && a->query_start == b->query_start &&
           a->subject_start == b->subject_start && a->run_count == b->run_count &&
           (a->run_count == 0 || memcmp(a->runs, b->runs, a->run_count * sizeof *a->runs) == 0);
}

static void check_alignment(const struct pair *pair, const struct alignment *alignment,
                            int64_t expected)
{
    if (alignment->score != expected)
        fail_msg("mode %d, %zu x %zu, gaps %d/%d: %d, not %ld", pair->mode, pair->query.length,
                 pair->subject.length, pair->scoring->gap_open, pair->scoring->gap_extend,
                 alignment->score, (long)expected);
    check_ends(pair, alignment);
    assert_int_equal(score_runs(pair, alignment), expected);
}

/* With the smallest tiles, sequences of 800 have tiles within tiles. */
static void check_pair(const struct pair *pair, int64_t expected)
{
    struct error error;
    struct alignment best, other;
    assert_ok(align_pair(pair, &best, &error), error);
    check_alignment(pair, &best, expected);
    alignment_free(&best);

    struct kernel_info any = {0};
    isa_offer(&any, ISA_BASELINE);
    const char *comma = strrchr(any.isas, ' ');
    const struct align_limits highest = {"", 16}, lowest = {comma ? comma + 1 : any.isas, 16};
    assert_ok(align_pair_under(highest, pair, &best, &error), error);
    assert_ok(align_pair_under(lowest, pair, &other, &error), error);
    check_alignment(pair, &best, expected);
    assert_true(are_same(&best, &other));
    alignment_free(&best);
    alignment_free(&other);
}

/* Asymmetric, and often with ties, free extensions or costs too large for narrow lanes. */
static struct scoring draw_scoring(struct random *random)
{
    const uint32_t scales[] = {2, 6, 6, 60, 3000};
    const uint32_t scale = scales[random_below(random, COUNT_OF(scales))];
    struct scoring scoring = {.letters = "ACDEFG", .letter_count = 6};
    for (int row = 0; row < scoring.letter_count; row++)
        for (int column = 0; column < scoring.letter_count; column++)
            scoring.matrix[row][column] = row == column
                                              ? 1 + (int32_t)random_below(random, scale)
                                              : 1 - (int32_t)random_below(random, 3 * scale);
    scoring.gap_extend = (int32_t)random_below(random, scale);
    scoring.gap_open = scoring.gap_extend + (int32_t)random_below(random, 2 * scale);
    return scoring;
}

/* Two pairs in three are related, from some offset on. */
static void check_drawn_pair(size_t rows, size_t columns, struct random *random)
{
    uint8_t *query = test_malloc(rows), *subject = test_malloc(columns);
    const struct scoring scoring = draw_scoring(random);
    const uint32_t letters = 1 + random_below(random, (uint32_t)scoring.letter_count);
    draw_residues(query, rows, letters, random);
    draw_residues(subject, columns, letters, random);
    const size_t row = random_below(random, (uint32_t)rows) / 4;
    const size_t column = random_below(random, (uint32_t)columns) / 4;
    if (random_below(random, 3) != 0)
        copy_with_changes(subject + column, columns - column, query + row, rows - row,
                          random_below(random, 4) ? 4 : 300, random);
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const struct pair pair = {
            &scoring, {query, rows}, {subject, columns}, (enum alignment_mode)mode};
        check_pair(&pair, parasail_score(&pair));
    }
    test_free(query);
    test_free(subject);
}

static void agrees_within_one_tile(void **state)
{
    (void)state;
    struct random random = {1};
    for (int i = 0; i < 3000; i++) {
        const uint32_t limit = i % 10 ? 20 : 200;
        check_drawn_pair(1 + random_below(&random, limit), 1 + random_below(&random, limit),
                         &random);
    }
}

static void agrees_across_tiles(void **state)
{
    (void)state;
    struct random random = {2};
    for (int i = 0; i < 40; i++)
        check_drawn_pair(500 + random_below(&random, 600), 500 + random_below(&random, 600),
                         &random);
}

static void agrees_on_long_and_thin_matrices(void **state)
{
    (void)state;
    const size_t shapes[][2] = {
        {1, LENGTH_MAX}, {LENGTH_MAX, 7}, {30, LENGTH_MAX}, {LENGTH_MAX, 30}, {250, 18000}};
    struct random random = {3};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++)
        check_drawn_pair(shapes[i / 2][0], shapes[i / 2][1], &random);
}

static void agrees_on_real_proteins(void **state)
{
    (void)state;
    const struct scoring scoring = built_in_scoring("BLOSUM62", 12, 1);
    struct sequence_set set = read_sequences(REAL_PROTEINS_PATH, &scoring);
    for (size_t i = 0; i < 90; i++) {
        const struct pair pair = {&scoring, sequence_at(&set, i), sequence_at(&set, i + 1),
                                  (enum alignment_mode)(i % MODE_COUNT)};
        check_pair(&pair, parasail_score(&pair));
    }
    sequence_set_free(&set);
}

/* The gap runs through several tiles, and through tiles within tiles. */
static void follows_a_long_gap_either_way(void **state)
{
    (void)state;
    enum {
        FLANK = 4200,
        GAP = 1500
    };
    static uint8_t shorter[2 * FLANK], longer[2 * FLANK + GAP];
    draw_residues(shorter, sizeof shorter, 4, &(struct random){4});
    memset(longer, 4, sizeof longer);
    memcpy(longer, shorter, FLANK);
    memcpy(longer + FLANK + GAP, shorter + FLANK, FLANK);
    const struct scoring scoring = dna_scoring(2, -3, 7, 2);
    const struct sequence a = {shorter, sizeof shorter}, b = {longer, sizeof longer};
    const int32_t expected = 2 * 2 * FLANK - 7 - 2 * (GAP - 1);
    check_pair(&(struct pair){&scoring, a, b, ALIGNMENT_LOCAL}, expected);
    check_pair(&(struct pair){&scoring, b, a, ALIGNMENT_GLOBAL}, expected);
}

static void an_empty_sequence_gives_a_gap_or_nothing(void **state)
{
    (void)state;
    const struct scoring scoring = dna_scoring(2, -3, 7, 2);
    const struct sequence some = {(const uint8_t[]){0, 1, 2}, 3}, none = {some.residues, 0};
    for (enum alignment_mode mode = ALIGNMENT_LOCAL; (int)mode < MODE_COUNT; mode++) {
        const int32_t gap = mode == ALIGNMENT_GLOBAL ? -11 : 0;
        check_pair(&(struct pair){&scoring, none, some, mode}, gap);
        check_pair(&(struct pair){&scoring, some, none, mode}, gap);
        check_pair(&(struct pair){&scoring, none, none, mode}, 0);
    }
}

static void is_exact_up_to_the_limits_and_refuses_beyond(void **state)
{
    (void)state;
    const long most = SCORING_COST_MAX;
    const struct scoring scoring = dna_scoring(most, most, most, most);
    static uint8_t as[LENGTH_MAX], cs[2001];
    memset(cs, 1, sizeof cs);
    check_pair(&(struct pair){&scoring, {as, 2000}, {as, 2000}, ALIGNMENT_LOCAL}, SCORE_MAX);
    check_pair(&(struct pair){&scoring, {as, LENGTH_MAX}, {as, 6}, ALIGNMENT_LOCAL}, 6 * most);
    check_pair(&(struct pair){&scoring, {as, 1997}, {cs, 1}, ALIGNMENT_GLOBAL}, -1997 * most);
    check_pair(&(struct pair){&scoring, {as, 1}, {cs, 1997}, ALIGNMENT_GLOBAL}, -1997 * most);
    check_pair(&(struct pair){&scoring, {as, 1998}, {cs, 1998}, ALIGNMENT_SEMI_GLOBAL}, -most);

    const struct pair refused[] = {{&scoring, {as, 2001}, {as, 2001}, ALIGNMENT_LOCAL},
                                   {&scoring, {as, 2001}, {cs, 1}, ALIGNMENT_GLOBAL}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        struct error error;
        struct alignment alignment;
        assert_false(align_pair(&refused[i], &alignment, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_null(alignment.runs);
    }
}

/* Scores and losses run from below the limit of narrow lanes to beyond what 16 bits hold. */
static void is_exact_where_lanes_widen(void **state)
{
    (void)state;
    static uint8_t as[200], cs[200];
    memset(cs, 1, sizeof cs);
    const struct scoring scoring = dna_scoring(200, -200, 200, 200);
    for (size_t length = 140; length < 180; length++)
        for (enum alignment_mode mode = ALIGNMENT_LOCAL; (int)mode < MODE_COUNT; mode++) {
            const struct pair pairs[] = {{&scoring, {as, length}, {as, length}, mode},
                                         {&scoring, {as, length}, {cs, length}, mode},
                                         {&scoring, {as, length}, {cs, 1}, mode},
                                         {&scoring, {as, 1}, {cs, length}, mode}};
            for (size_t i = 0; i < COUNT_OF(pairs); i++)
                check_pair(&pairs[i], parasail_score(&pairs[i]));
        }
}

/* As variant callers expect. */
static void a_gap_in_a_repeat_is_at_its_left(void **state)
{
    (void)state;
    const struct scoring scoring = dna_scoring(2, -3, 3, 1);
    const struct sequence shorter = {(const uint8_t[]){1, 2, 0, 0, 0, 3, 1}, 7};
    const struct sequence longer = {(const uint8_t[]){1, 2, 0, 0, 0, 0, 3, 1}, 8};
    const struct pair pairs[] = {{&scoring, shorter, longer, ALIGNMENT_GLOBAL},
                                 {&scoring, longer, shorter, ALIGNMENT_GLOBAL}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct error error;
        struct alignment alignment;
        assert_ok(align_pair(&pairs[i], &alignment, &error), error);
        assert_int_equal(alignment.run_count, 3);
        assert_int_equal(alignment.runs[0].length, 2);
        alignment_free(&alignment);
    }
}

static void threads_do_not_disturb_each_other(void **state)
{
    (void)state;
    enum {
        LENGTH = 700,
        CALLS = 64
    };
    static uint8_t residues[LENGTH + CALLS];
    draw_residues(residues, sizeof residues, 4, &(struct random){5});
    const struct scoring scoring = dna_scoring(2, -3, 7, 2);
    int right = 0;
#pragma omp parallel for num_threads(4) reduction(+ : right)
    for (int shift = 0; shift < CALLS; shift++) {
        const struct pair pair = {
            &scoring, {residues, LENGTH}, {residues + shift, LENGTH}, ALIGNMENT_SEMI_GLOBAL};
        struct error error;
        struct alignment alignment;
        right += align_pair(&pair, &alignment, &error) && alignment.run_count == 1 &&
                 alignment.score == 2 * (LENGTH - shift);
        alignment_free(&alignment);
    }
    assert_int_equal(right, CALLS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_within_one_tile),
        cmocka_unit_test(agrees_across_tiles),
        cmocka_unit_test(agrees_on_long_and_thin_matrices),
        cmocka_unit_test(agrees_on_real_proteins),
        cmocka_unit_test(follows_a_long_gap_either_way),
        cmocka_unit_test(an_empty_sequence_gives_a_gap_or_nothing),
        cmocka_unit_test(is_exact_up_to_the_limits_and_refuses_beyond),
        cmocka_unit_test(is_exact_where_lanes_widen),
        cmocka_unit_test(a_gap_in_a_repeat_is_at_its_left),
        cmocka_unit_test(threads_do_not_disturb_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

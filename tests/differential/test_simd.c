/* Every simd kernel, on every instruction set that this CPU has, against the reference. */
#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/simd/search.h"
#include "kernels/smith_waterman/simd/targets.h"
#include "support/basics.h"
#include "support/random.h"
#include "tests/support/cases.h"
#include "tests/support/test.h"

extern const struct backend simd_backend;

enum {
    TIERS_MAX = 8
};

static size_t list_tiers(struct settings *tiers, int threads)
{
    static const char *const isas[] = {"avx512bw", "avx2", "sse2", "neon", "baseline"};
    static const char *const kernels[] = {"tuned", "portable"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(isas); i++)
        for (size_t k = 0; k < COUNT_OF(kernels); k++) {
            struct settings settings = {.tunables[TUNABLE_THREADS] = threads};
            struct error error;
            SET_TEXT(settings.isa, "%s", isas[i]);
            SET_TEXT(settings.kernel, "%s", kernels[k]);
            if (target_choose(&settings, &error) && strcmp(settings.isa, isas[i]) == 0)
                tiers[count++] = settings;
        }
    assert_true(count > 0);
    return count;
}

static void every_tier_is_exact(void **state)
{
    (void)state;
    struct settings tiers[TIERS_MAX];
    const struct case_target target = {.backend = &simd_backend,
                                       .solver = &search_simd_solver,
                                       .settings = tiers,
                                       .settings_count = list_tiers(tiers, 1)};
    assert_true(check_cases(&target, CASES_ALL).rescored > 0);
}

static void thread_counts_can_change_between_searches(void **state)
{
    (void)state;
    const struct settings settings[] = {{.tunables[TUNABLE_THREADS] = 2},
                                        {.tunables[TUNABLE_THREADS] = 19},
                                        {.tunables[TUNABLE_THREADS] = 3}};
    const struct case_target target = {.backend = &simd_backend,
                                       .solver = &search_simd_solver,
                                       .settings = settings,
                                       .settings_count = COUNT_OF(settings),
                                       .seed = 1};
    check_cases(&target, CASES_TINY | CASES_RANGES | CASES_LARGE);
}

#ifdef __x86_64__
/* The two AVX-512 kernels run anywhere, though a CPU is only ever given one. */
static bool configure_other_vendor(void *state, const struct task *task, struct settings *settings,
                                   struct error *error)
{
    struct searcher *searcher = state;
    assert_ok(search_simd_solver.configure(state, task, settings, error), *error);
    searcher->engine.kernels =
        searcher->engine.kernels == &tuned_avx512bw ? &tuned_avx512bw_intel : &tuned_avx512bw;
    return true;
}

static void other_vendors_kernel_is_exact(void **state)
{
    (void)state;
    if (!__builtin_cpu_supports("avx512bw"))
        skip();
    struct solver solver = search_simd_solver;
    solver.configure = configure_other_vendor;
    const struct settings settings = {.tunables[TUNABLE_THREADS] = 1};
    check_cases(
        &(struct case_target){&simd_backend, &solver, .settings = &settings, .settings_count = 1},
        CASES_SMALL);
}
#endif

static void add_sequence(struct sequence_set *set, const uint8_t *residues, size_t length)
{
    struct error error;
    assert_ok(sequence_set_add(set, "made up", (struct sequence){residues, length}, &error), error);
}

static void add_run(struct sequence_set *set, uint8_t letter, size_t length)
{
    uint8_t residues[1024];
    memset(residues, letter, length);
    add_sequence(set, residues, length);
}

/* Frees the sets. */
static struct case_totals check_every_tier(const struct solver *solver, int threads,
                                           const struct scoring *scoring,
                                           struct sequence_set *queries,
                                           struct sequence_set *database)
{
    struct settings tiers[TIERS_MAX];
    const struct case_target target = {&simd_backend, solver, .settings = tiers,
                                       .settings_count = list_tiers(tiers, threads)};
    const struct case_totals totals = check_search(&target, "made up", scoring, queries, database);
    sequence_set_free(queries);
    sequence_set_free(database);
    return totals;
}

static void assert_rescored(struct case_totals totals, size_t each_search)
{
    assert_int_equal(totals.rescored, each_search * totals.searches);
}

/* Rescoring would hide a narrow kernel that reports every subject as overflowed. `match` and
 * `length` put 100 subjects past the first width, and leave 300 well inside it. */
static void check_rescored(int32_t match, size_t length)
{
    const struct scoring scoring = {
        .letter_count = 2, .matrix = {{match, -4}, {-4, match}}, .gap_open = 10, .gap_extend = 2};
    struct sequence_set queries = {0}, database = {0};
    add_run(&queries, 0, length);
    for (size_t i = 0; i < 100; i++) {
        add_run(&database, 0, length);
        add_run(&database, 0, 1 + i % 12);
        add_run(&database, 0, length / 2);
        add_run(&database, 1, length);
    }
    assert_rescored(check_every_tier(&search_simd_solver, 1, &scoring, &queries, &database), 100);
}

static void only_overflows_are_rescored(void **state)
{
    (void)state;
    check_rescored(8, 40);
    check_rescored(250, 270);
}

static void random_scorings_are_exact(void **state)
{
    (void)state;
    static const uint32_t bounds[] = {3, 12, 12, 40, 127, 300, 40000};
    struct random random = {1};
    for (int round = 0; round < 150; round++) {
        int32_t costs[4];
        for (size_t i = 0; i < COUNT_OF(costs); i++)
            costs[i] =
                (int32_t)random_below(&random, bounds[random_below(&random, COUNT_OF(bounds))]);
        const struct scoring scoring = {.letter_count = 2,
                                        .matrix = {{costs[0], -costs[1]}, {-costs[1] / 2, 1}},
                                        .gap_open = costs[2] + costs[3] / 3,
                                        .gap_extend = costs[3] / 3};
        struct sequence_set sets[2] = {0};
        for (size_t i = 0; i < 40; i++) {
            uint8_t residues[80];
            const size_t length = random_below(&random, sizeof residues);
            for (size_t j = 0; j < length; j++)
                residues[j] = (uint8_t)random_below(&random, 2);
            add_sequence(&sets[i > 0], residues, length);
        }
        check_every_tier(&search_simd_solver, 1, &scoring, &sets[0], &sets[1]);
    }
}

static struct scoring identity_scoring(int letters, int32_t match, int32_t mismatch, int32_t gap)
{
    struct scoring scoring = {.letter_count = letters, .gap_open = gap, .gap_extend = gap};
    for (int row = 0; row < letters; row++)
        for (int column = 0; column < letters; column++)
            scoring.matrix[row][column] = row == column ? match : mismatch;
    return scoring;
}

static void check_lone_matches(int32_t match, int32_t gap)
{
    enum {
        ROWS = 3,
        COLUMNS = 2 * BLOCK_COLUMNS_MAX
    };
    const struct scoring scoring = identity_scoring(ROWS + 1, match, -4, gap);
    struct sequence_set queries = {0}, database = {0};
    const uint8_t query[ROWS] = {1, 2, 3};
    add_sequence(&queries, query, ROWS);
    for (size_t i = 0; i < (size_t)2 * ROWS * COLUMNS; i++) {
        uint8_t residues[COLUMNS] = {0};
        residues[i % COLUMNS] = query[i / COLUMNS % ROWS];
        add_sequence(&database, residues, COLUMNS);
    }
    assert_rescored(check_every_tier(&search_simd_solver, 1, &scoring, &queries, &database), 0);
}

/* The batch kernel sees a score through the gaps that it opens, in odd columns only, and in another
 * way if it is too low to pay for one. The last row and the last column are where one could slip
 * through. */
static void a_lone_match_counts_in_every_row_and_column(void **state)
{
    (void)state;
    for (int32_t match = 4; match <= 6; match++)
        check_lone_matches(match, 5);
}

/* Every lane's first letter already pays for a gap, so that H is tracked in the first block only.
 * A better match follows, in each row and column in turn. */
static void a_later_match_counts_in_every_row_and_column(void **state)
{
    (void)state;
    enum {
        ROWS = 20, /* more than a tile */
        COLUMNS = 3 * BLOCK_COLUMNS_MAX
    };
    struct scoring scoring = identity_scoring(ROWS + 2, 9, -20, 4);
    scoring.matrix[1][ROWS + 1] = 5;
    uint8_t query[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        query[i] = (uint8_t)(i + 1);
    struct sequence_set queries = {0}, database = {0};
    add_sequence(&queries, query, ROWS);
    for (size_t column = BLOCK_COLUMNS_MAX; column < COLUMNS; column++)
        for (size_t row = 0; row < ROWS; row++) {
            uint8_t residues[COLUMNS] = {ROWS + 1};
            residues[column] = query[row];
            add_sequence(&database, residues, COLUMNS);
        }
    assert_rescored(check_every_tier(&search_simd_solver, 1, &scoring, &queries, &database), 0);
}

/* Searches 20 different letters against themselves, after each number of mismatches in turn. */
static struct case_totals check_one_diagonal(const struct scoring *scoring)
{
    enum {
        LENGTH = 20
    };
    uint8_t residues[BLOCK_COLUMNS_MAX + LENGTH] = {0}, *query = residues + BLOCK_COLUMNS_MAX;
    for (size_t i = 0; i < LENGTH; i++)
        query[i] = (uint8_t)(i + 1);
    struct sequence_set queries = {0}, database = {0};
    add_sequence(&queries, query, LENGTH);
    for (size_t i = 0; i < VECTOR_BYTES_MAX; i++)
        add_sequence(&database, query - i % BLOCK_COLUMNS_MAX, LENGTH + i % BLOCK_COLUMNS_MAX);
    return check_every_tier(&search_simd_solver, 1, scoring, &queries, &database);
}

static void lanes_wrap_at_neither_end(void **state)
{
    (void)state;
    for (int32_t match = 12; match < 24; match++) {
        struct scoring free_extension = identity_scoring(21, match, -4, 30);
        free_extension.gap_extend = 0;
        assert_rescored(check_one_diagonal(&free_extension), VECTOR_BYTES_MAX);
    }
    const struct scoring dear_mismatch = identity_scoring(21, 2, -30, 2);
    assert_rescored(check_one_diagonal(&dear_mismatch), 0);
}

static bool search_as_pieces(void *state, const struct task *task, void *scores,
                             struct run_report *report, struct error *error)
{
    struct pieces *pieces = ((struct searcher *)state)->pieces;
    pieces->set.count = 0;
    assert_ok(search_simd_solver.run(state, task, scores, report, error), *error);
    assert_true(pieces->set.count > 10);
    return true;
}

enum {
    SPREAD_QUERY = 20,
    SPREAD_SUBJECT = 9000
};

/* One long subject holds the query from `start` on, a letter every `spacing` columns. A match pays
 * for just over seven skipped columns. */
static struct case_totals check_spread_query(int32_t gap, size_t start, size_t spacing, int threads)
{
    const struct scoring scoring = identity_scoring(SPREAD_QUERY + 1, 8 * gap, -gap, gap);
    uint8_t query[SPREAD_QUERY], subject[SPREAD_SUBJECT] = {0};
    for (size_t i = 0; i < SPREAD_QUERY; i++)
        query[i] = subject[start + i * spacing] = (uint8_t)(i + 1);
    struct sequence_set queries = {0}, database = {0};
    add_sequence(&queries, query, SPREAD_QUERY);
    add_sequence(&database, subject, SPREAD_SUBJECT);
    for (size_t i = 0; i < 100; i++)
        add_run(&database, (uint8_t)(i % SPREAD_QUERY), i % 7);

    struct solver solver = search_simd_solver;
    solver.run = search_as_pieces;
    return check_every_tier(&solver, threads, &scoring, &queries, &database);
}

static void pieces_miss_no_alignment(void **state)
{
    (void)state;
    for (size_t start = 0; start < 400; start += 11)
        assert_rescored(check_spread_query(1, start, 8, 1 + (int)(start % 2)), 0);
    assert_rescored(check_spread_query(1, SPREAD_SUBJECT - 1 - 8 * (SPREAD_QUERY - 1), 8, 1), 0);
}

static void a_subject_is_rescored_once_however_many_pieces_overflow(void **state)
{
    (void)state;
    assert_rescored(check_spread_query(2, 4000, 1, 1), 1);
    assert_rescored(check_spread_query(20, 4000, 1, 1), 0); /* starts in 16 bits */
}

/* Searches random subjects of one length, and returns how many were left unpacked. */
static size_t check_cut(size_t count, size_t length, int threads)
{
    const struct scoring scoring = identity_scoring(4, 2, -3, 2);
    struct random random = {1};
    struct sequence_set queries = {0}, database = {0};
    static uint8_t residues[140000];
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < length; j++)
            residues[j] = (uint8_t)random_below(&random, 4);
        add_sequence(&database, residues, length);
    }
    add_sequence(&queries, residues + length / 2, 12);

    struct searcher searcher = {0};
    struct error error;
    assert_ok(searcher_load(&searcher, &database, &scoring, &error), error);
    const size_t unpacked = searcher.packed.loner_count;
    searcher_free(&searcher);

    struct solver solver = search_simd_solver;
    solver.run = search_as_pieces;
    check_every_tier(&solver, threads, &scoring, &queries, &database);
    return unpacked;
}

static void subjects_too_few_for_the_lanes_are_cut(void **state)
{
    (void)state;
    assert_int_equal(check_cut(10, 140000, 1), 10);
    assert_int_equal(check_cut(20, 5000, 4), 0);
    assert_int_equal(check_cut(1, 50000, 257), 1);
}

static void a_few_long_subjects_stay_out_of_batches(void **state)
{
    (void)state;
    struct sequence_set database = {0};
    uint32_t order[203];
    for (uint32_t i = 0; i < COUNT_OF(order); i++) {
        add_run(&database, 0, i < 3 ? 1000 : 10);
        order[i] = i;
    }
    const struct subject_list all = {&database, order, database.count};
    const struct batching batching = {.lanes = 50, .pair_cost = 0.1, .threads = 1};
    assert_int_equal(count_loners(all, batching), 3);
    assert_int_equal(count_loners(subject_range(all, 3, 200), batching), 0);
    assert_int_equal(count_loners(subject_range(all, 0, 1), batching), 1);
    sequence_set_free(&database);
}

static void unknown_names_are_refused_with_the_choices(void **state)
{
    (void)state;
    struct error error;
    assert_true(!target_choose(&(struct settings){.isa = "mmx"}, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    assert_true(strstr(error.message, "mmx; choose from"));
    assert_true(!target_choose(&(struct settings){.kernel = "packed"}, &error));
    assert_true(strstr(error.message, "tuned or portable"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tier_is_exact),
        cmocka_unit_test(thread_counts_can_change_between_searches),
#ifdef __x86_64__
        cmocka_unit_test(other_vendors_kernel_is_exact),
#endif
        cmocka_unit_test(only_overflows_are_rescored),
        cmocka_unit_test(random_scorings_are_exact),
        cmocka_unit_test(a_lone_match_counts_in_every_row_and_column),
        cmocka_unit_test(a_later_match_counts_in_every_row_and_column),
        cmocka_unit_test(lanes_wrap_at_neither_end),
        cmocka_unit_test(pieces_miss_no_alignment),
        cmocka_unit_test(a_subject_is_rescored_once_however_many_pieces_overflow),
        cmocka_unit_test(subjects_too_few_for_the_lanes_are_cut),
        cmocka_unit_test(a_few_long_subjects_stay_out_of_batches),
        cmocka_unit_test(unknown_names_are_refused_with_the_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

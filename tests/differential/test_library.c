/* libswbench through its own header, against the scalar reference. */
#include "tests/support/test.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "library/swbench.h"
#include "support/basics.h"
#include "support/random.h"
#include "workloads/smith_waterman/reference.h"

enum {
    SUBJECTS = 60,
    LENGTH_MAX = 90,
    QUERIES = 6
};

static const struct swbench_scoring DNA = {NULL, 2, -3, 5, 2, true};

/* One thread's work. It cannot use cmocka, so it leaves what went wrong in `error`. */
struct trial {
    const char *devices;
    struct random random;
    char texts[SUBJECTS][LENGTH_MAX + 1];
    struct scoring scoring;
    struct swbench_error error;
};

static void make_text(struct random *random, char text[LENGTH_MAX + 1])
{
    static const char letters[] = "ARNDCQEGHILKMFPSTWYVBZXarndw*";
    const size_t length = random_next(random) % (LENGTH_MAX + 1);
    for (size_t i = 0; i < length; i++)
        text[i] = letters[random_next(random) % (sizeof letters - 1)];
    text[length] = '\0';
}

static struct sequence encode(const struct scoring *scoring, const char *text, uint8_t *codes)
{
    for (size_t i = 0; text[i]; i++)
        codes[i] = scoring_code(scoring, (char)(text[i] >= 'a' ? text[i] - 'a' + 'A' : text[i]));
    return (struct sequence){codes, strlen(text)};
}

static int32_t expected_score(const struct trial *trial, const char *query, size_t subject)
{
    uint8_t codes[2][LENGTH_MAX];
    struct reference_row rows[LENGTH_MAX];
    return reference_score(&trial->scoring, encode(&trial->scoring, query, codes[0]),
                           encode(&trial->scoring, trial->texts[subject], codes[1]), rows);
}

static bool check_query(struct trial *trial, struct swbench_database *database)
{
    char query[LENGTH_MAX + 1];
    struct swbench_hit hits[SUBJECTS];
    make_text(&trial->random, query);
    if (!swbench_search(database, query, hits, SUBJECTS, &trial->error))
        return false;
    struct swbench_alignment *best =
        swbench_align(database, query, hits->subject, SWBENCH_LOCAL, &trial->error);
    bool is_right = best && best->score == hits->score;
    swbench_free_alignment(best);
    for (const struct swbench_hit *hit = hits; hit < hits + SUBJECTS; hit++)
        is_right &= hit->score == expected_score(trial, query, hit->subject) &&
                    (hit == hits || hit[-1].score > hit->score ||
                     (hit[-1].score == hit->score && hit[-1].subject < hit->subject));
    if (!is_right)
        SET_TEXT(trial->error.message, "wrong hits on %s for %s", trial->devices, query);
    return is_right;
}

static void *run_trial(void *context)
{
    struct trial *trial = context;
    const char *texts[SUBJECTS];
    for (size_t i = 0; i < SUBJECTS; i++) {
        make_text(&trial->random, trial->texts[i]);
        texts[i] = trial->texts[i];
    }
    struct swbench_database *database =
        swbench_open_memory(texts, NULL, SUBJECTS, NULL, &trial->error);
    bool ok = database &&
              (!trial->devices || swbench_use_devices(database, trial->devices, 1, &trial->error));
    for (int i = 0; ok && i < QUERIES; i++)
        ok = check_query(trial, database);
    swbench_close(database);
    return NULL;
}

/* Linked with --wrap, which catches our own calls and not the drivers'. */
static _Atomic int variables_set;
int __wrap_setenv(const char *name, const char *value, int overwrites);
int __wrap_setenv(const char *name, const char *value, int overwrites)
{
    (void)name, (void)value, (void)overwrites;
    variables_set++;
    return 0;
}

static _Atomic int programs_run;
int __wrap_posix_spawnp(void);
int __wrap_posix_spawnp(void)
{
    return ++programs_run;
}

static void databases_search_side_by_side_on_any_devices(void **state)
{
    (void)state;
    struct trial trials[] = {
        {.devices = NULL},
        {.devices = "scalar"},
        {.devices = "simd, simd:0,scalar"},
#if WITH_OPENCL
        {.devices = "opencl"},
#endif
#if WITH_VULKAN
        {.devices = "vulkan,simd"},
#endif
    };
    pthread_t threads[COUNT_OF(trials)];
    struct error error;

    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        trials[i].random = (struct random){i};
        assert_ok(scoring_from_matrix(&trials[i].scoring, "BLOSUM62", &error) &&
                      scoring_set_gaps(&trials[i].scoring, 10, 2, &error),
                  error);
        assert_int_equal(pthread_create(&threads[i], NULL, run_trial, &trials[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        assert_string_equal(trials[i].error.message, "");
    assert_int_equal(variables_set, 0);
    assert_int_equal(programs_run, 0);
}

static void an_alignment_names_its_strand_and_its_span(void **state)
{
    (void)state;
    struct swbench_error error;
    struct swbench_database *database =
        swbench_open_memory((const char *[]){"TTTTTT", "ggACGGTCAATCGgg"},
                            (const char *[]){"poly", "gene"}, 2, &DNA, &error);
    assert_ok(database, error);
    struct swbench_hit hit;
    assert_ok(swbench_search(database, "CGATTGACCGTA", &hit, 1, &error), error);
    assert_string_equal(swbench_name(database, hit.subject), "gene");
    assert_int_equal(hit.score, 22);

    struct swbench_alignment *local =
        swbench_align(database, "CGATTGACCGTA", 1, SWBENCH_LOCAL, &error);
    assert_ok(local, error);
    assert_true(local->is_reverse && local->score == 22);
    assert_true(local->query_start == 1 && local->query_end == 12);
    assert_true(local->subject_start == 2 && local->subject_end == 13);
    assert_string_equal(local->cigar, "11M");
    struct swbench_alignment *global =
        swbench_align(database, "ACGGTCAATCGGG", 1, SWBENCH_GLOBAL, &error);
    assert_ok(global, error);
    assert_true(!global->is_reverse && global->score == 26 - 7);
    assert_string_equal(global->cigar, "2D13M");
    swbench_free_alignment(local);
    swbench_free_alignment(global);
    swbench_close(database);
}

#if WITH_VERILATOR
/* The query comes after the database is loaded, and overflows the array's scores. */
static void the_fpga_rescores_a_query_that_came_late(void **state)
{
    (void)state;
    char text[301] = "";
    memset(text, 'W', sizeof text - 1);
    struct swbench_error error;
    struct swbench_hit hit;
    struct swbench_database *database =
        swbench_open_memory((const char *[]){text}, NULL, 1, NULL, &error);
    assert_ok(database && swbench_use_devices(database, "fpga", 0, &error) &&
                  swbench_search(database, text, &hit, 1, &error),
              error);
    assert_int_equal(hit.score, 300 * 11);
    swbench_close(database);
}
#endif

#define assert_refused(call, cause)                                                                \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_non_null(strstr(error.message, cause));                                             \
    } while (0)

static void bad_arguments_are_refused_and_leave_the_database_usable(void **state)
{
    (void)state;
    struct swbench_error error;
    struct swbench_hit hits[2];
    const char *texts[] = {"ACGT", "AC-T"};
    assert_refused(swbench_open_file("/nonexistent", NULL, &error), "/nonexistent");
    assert_refused(swbench_open_memory(texts, NULL, 0, NULL, &error), "no sequences");
    assert_refused(swbench_open_memory(texts, NULL, 2, NULL, &error),
                   "sequence 1: byte 0x2D at position 2");
    assert_refused(
        swbench_open_memory(texts, NULL, 1, &(struct swbench_scoring){.matrix = "none"}, &error),
        "none");
    assert_null(swbench_open_memory(texts, NULL, 2, NULL, NULL));

    struct swbench_database *database = swbench_open_memory(texts, NULL, 1, &DNA, &error);
    assert_ok(database, error);
    assert_refused(swbench_use_devices(database, "abacus", 0, &error), "no such backend");
    assert_refused(swbench_use_devices(database, "sycl", 0, &error), "one by one");
    assert_refused(swbench_use_devices(database, "webgpu", 0, &error),
                   strstr(error.message, "built without") ? "wgpu-native"
                                                          : "spirv-opt, and change");
    assert_refused(swbench_use_devices(database, "simd:1", 0, &error), "has 1 device");
    assert_refused(swbench_use_devices(database, "simd:", 0, &error), "number");
    assert_refused(swbench_use_devices(database, " ,", 0, &error), "no device");
    assert_refused(swbench_use_devices(database, "simd", -1, &error), "threads");
    assert_refused(swbench_search(database, "AC GT", hits, 1, &error), "the query: byte 0x20");
    assert_refused(swbench_search(database, "ACGT", hits, 2, &error), "2 hits");
    assert_refused(swbench_align(database, "ACGT", 1, SWBENCH_LOCAL, &error), "subject 1");
    assert_null(swbench_name(database, 1));
    assert_ok(swbench_search(database, "ACGT", hits, 1, &error), error);
    assert_int_equal(hits->score, 8);
    swbench_close(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(databases_search_side_by_side_on_any_devices),
        cmocka_unit_test(an_alignment_names_its_strand_and_its_span),
#if WITH_VERILATOR
        cmocka_unit_test(the_fpga_rescores_a_query_that_came_late),
#endif
        cmocka_unit_test(bad_arguments_are_refused_and_leave_the_database_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

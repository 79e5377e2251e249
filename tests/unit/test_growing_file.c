/* A growing file is whole after every save, whatever befalls it, and costs what is new. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "support/basics.h"
#include "support/growing_file.h"
#include "support/random.h"
#include "tests/support/test.h"

enum {
    TEXT_SIZE = 4096
};

struct fixture {
    char folder[64], path[96];
    struct growing_file file;
    size_t count, printed;
    bool fails;
};

static bool print_numbers(FILE *out, const void *context, size_t first, struct error *error)
{
    struct fixture *fixture = *(struct fixture *const *)context;
    fputs(first == 0 ? "[" : "", out);
    for (size_t i = first; i < fixture->count; i++, fixture->printed++)
        fprintf(out, "%zu ", i);
    if (fixture->fails)
        error_set(error, ERROR_FAILED, "asked to fail");
    return !fixture->fails;
}

static bool grow(struct fixture *fixture, size_t added)
{
    fixture->count += added;
    const struct growing_list list = {print_numbers, &fixture, fixture->count, "]"};
    return growing_file_save(&fixture->file, fixture->path, &list, &(struct error){0});
}

/* Closes the file. */
static void assert_reads(gzFile file, size_t count)
{
    char text[TEXT_SIZE] = "", expected[TEXT_SIZE], *end = stpcpy(expected, "[");
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%zu ", i);
    stpcpy(end, "]");
    gzread(file, text, sizeof text - 1);
    assert_int_equal(gzclose(file), Z_OK);
    assert_string_equal(text, expected);
}

static void assert_holds(const char *path, size_t count)
{
    assert_reads(gzopen(path, "r"), count);
}

static int set_up(void **state)
{
    struct fixture *fixture = calloc(1, sizeof *fixture);
    SET_TEXT(fixture->folder, "%s/swbench-growing-XXXXXX", P_tmpdir);
    SET_TEXT(fixture->path, "%s/%s", mkdtemp(fixture->folder), (const char *)*state);
    *state = fixture;
    return 0;
}

/* Fails if anything else was left in the folder. */
static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    growing_file_reset(&fixture->file);
    unlink(fixture->path);
    const int status = rmdir(fixture->folder);
    free(fixture);
    return status;
}

static void each_item_is_written_twice(void **state)
{
    struct fixture *fixture = *state;
    for (size_t count = 1; count <= 30; count++) {
        assert_true(grow(fixture, 1));
        assert_holds(fixture->path, count);
    }
    assert_int_equal(fixture->printed, 30 + 29);
}

static void a_reader_and_a_link_keep_the_version_that_they_took(void **state)
{
    struct fixture *fixture = *state;
    char linked[128];
    SET_TEXT(linked, "%s/linked", fixture->folder);
    assert_true(grow(fixture, 1));
    assert_int_equal(link(fixture->path, linked), 0);
    assert_true(grow(fixture, 1));
    gzFile reader = gzopen(fixture->path, "r");
    assert_true(grow(fixture, 1) && grow(fixture, 1) && grow(fixture, 1));
    assert_holds(fixture->path, 5);
    assert_holds(linked, 1);
    unlink(linked);
    if (fixture->file.sees_readers)
        assert_reads(reader, 2);
    else
        gzclose(reader);
}

static void no_mishap_spoils_a_later_save(void **state)
{
    struct fixture *fixture = *state;
    struct random random = {1};
    for (int step = 0; step < 60; step++) {
        assert_true(grow(fixture, random_next(&random) % 3));
        const size_t saved = fixture->count;
        assert_holds(fixture->path, saved);
        switch (random_next(&random) % 8) {
        case 0:
            assert_int_equal(unlink(fixture->path), 0);
            break;
        case 1:
            assert_int_equal(truncate(fixture->path, 1), 0);
            break;
        case 2:
            unlink(fixture->file.spare_path);
            break;
        case 3:
            fixture->fails = true;
            assert_false(grow(fixture, 1));
            assert_holds(fixture->path, saved);
            fixture->fails = false;
            break;
        default:
            break;
        }
    }
}

int main(void)
{
#define TEST(function, name)                                                                       \
    cmocka_unit_test_prestate_setup_teardown(function, set_up, tear_down, (char[]){name})
    const struct CMUnitTest tests[] = {
        TEST(each_item_is_written_twice, "list"),
        TEST(each_item_is_written_twice, "list.gz"),
        TEST(a_reader_and_a_link_keep_the_version_that_they_took, "list"),
        TEST(no_mishap_spoils_a_later_save, "list"),
        TEST(no_mishap_spoils_a_later_save, "list.gz"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

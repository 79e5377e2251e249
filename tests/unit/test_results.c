#include "tests/support/test.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/results/results.h"
#include "support/basics.h"
#include "support/json.h"
#include "support/utf8.h"

struct fixture {
    char folder[64], path[96];
    struct results results; /* one run and one record, with no more than a file must have */
};

static int set_up(void **state)
{
    struct fixture *fixture = *state = calloc(1, sizeof *fixture);
    struct error error;
    SET_TEXT(fixture->folder, P_tmpdir "/swbench-test-XXXXXX");
    assert_non_null(mkdtemp(fixture->folder));
    SET_TEXT(fixture->path, "%s/results.json", fixture->folder);
    results_add_run(&fixture->results, &error)->id = strdup("run");
    struct record *record = results_add_record(&fixture->results, &error);
    record->run = strdup("run");
    record->workload_id = strdup("workload");
    record->backend = strdup("made-up");
    record->device.name = strdup("Made-up device");
    record->rate.median = 1.5;
    return 0;
}

/* Fails if a draft was left beside the file. */
static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    unlink(fixture->path);
    const int status = rmdir(fixture->folder);
    results_free(&fixture->results);
    free(fixture);
    return status;
}

static cJSON *write_and_parse(const struct fixture *fixture)
{
    struct error error;
    assert_ok(results_write(&fixture->results, fixture->path, &error), error);
    cJSON *document = json_read_file(fixture->path, &error);
    assert_ok(document, error);
    return document;
}

static void what_was_not_measured_is_null(void **state)
{
    struct fixture *fixture = *state;
    fixture->results.records->status = STATUS_TIMEOUT;
    cJSON *document = write_and_parse(fixture);
    const cJSON *record = cJSON_GetObjectItem(document, "records")->child;
    const char *const names[] = {"gcups", "threads", "peak_memory_bytes", "watts", "counters"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(cJSON_IsNull(cJSON_GetObjectItem(record, names[i])));
    assert_string_equal(json_text(record, "status"), "timeout");
    cJSON_Delete(document);
}

static void values_survive_a_file(void **state)
{
    struct fixture *fixture = *state;
    struct record *record = fixture->results.records;
    record->work = (1ULL << 45) + 1;
    record->tallies[0] = 0;
    record->tunables[TUNABLE_ROWS] = 12;
    record->is_default[TUNABLE_ROWS] = true;
    record->kernel_s = (struct samples){calloc(2, sizeof(double)), 2};
    memcpy(record->kernel_s.values, (double[]){1.25e-7, NAN}, 2 * sizeof(double));
    record->task_name = strdup("\"é\\\n\xff");
    cJSON_Delete(write_and_parse(fixture));

    struct results back = {0};
    struct error error;
    assert_ok(results_read(&back, fixture->path, &error), error);
    const struct record *copy = back.records;
    assert_int_equal(copy->work, record->work);
    assert_true(copy->tallies[0] == 0 && isnan(copy->watts));
    assert_memory_equal(copy->tunables, record->tunables, sizeof copy->tunables);
    assert_memory_equal(copy->is_default, record->is_default, sizeof copy->is_default);
    assert_int_equal(copy->kernel_s.count, 2);
    assert_true(copy->kernel_s.values[0] == 1.25e-7 && isnan(copy->kernel_s.values[1]));
    assert_string_equal(copy->task_name, "\"é\\\n?");
    assert_null(copy->unknown);
    results_free(&back);
}

static void a_file_cut_anywhere_is_called_cut_short(void **state)
{
    struct fixture *fixture = *state;
    fixture->results.runs->label = strdup("a \"}]\\");
    cJSON *document = write_and_parse(fixture);
    struct error error;
    char *text = json_print(document, &error);
    for (size_t size = strlen(text) - 1; size > 0; size--) {
        text[size] = '\0';
        assert_null(json_parse(text, size, "file", &error));
        assert_non_null(strstr(error.message, "cut short"));
    }
    free(text);
    cJSON_Delete(document);
}

static void a_failed_write_leaves_the_old_file(void **state)
{
    struct fixture *fixture = *state;
    cJSON *before = write_and_parse(fixture);
    fixture->results.runs->label = strdup("new");

    struct rlimit usual;
    struct error error;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    const bool written = results_write(&fixture->results, fixture->path, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_int_equal(error.kind, ERROR_FAILED);

    cJSON *after = json_read_file(fixture->path, &error);
    assert_true(cJSON_Compare(before, after, true));
    cJSON_Delete(before);
    cJSON_Delete(after);
}

static void replacing_keeps_links_and_permissions(void **state)
{
    struct fixture *fixture = *state;
    cJSON_Delete(write_and_parse(fixture));
    char link[128];
    SET_TEXT(link, "%s/link.json", fixture->folder);
    assert_int_equal(symlink(fixture->path, link), 0);
    assert_int_equal(chmod(fixture->path, 0640), 0);

    struct error error;
    struct stat status;
    assert_ok(results_write(&fixture->results, link, &error), error);
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(link, &status) == 0 && (status.st_mode & ACCESSPERMS) == 0640);
    unlink(link);
}

static void only_ill_formed_utf8_is_repaired(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"aé€😀\xf4\x8f\xbf\xbf", "aé€😀\xf4\x8f\xbf\xbf"},
        {"caf\xe9!", "caf?!"},        /* Latin-1 */
        {"\xe2\x82", "??"},           /* cut short */
        {"\xe0\x80\xaf", "???"},      /* overlong */
        {"\xed\xa0\x80", "???"},      /* a surrogate */
        {"\xf4\x90\x80\x80", "????"}, /* past U+10FFFF */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[32];
        SET_TEXT(text, "%s", cases[i][0]);
        utf8_repair(text);
        assert_string_equal(text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(what_was_not_measured_is_null, set_up, tear_down),
        cmocka_unit_test_setup_teardown(values_survive_a_file, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_file_cut_anywhere_is_called_cut_short, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_failed_write_leaves_the_old_file, set_up, tear_down),
        cmocka_unit_test_setup_teardown(replacing_keeps_links_and_permissions, set_up, tear_down),
        cmocka_unit_test(only_ill_formed_utf8_is_repaired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

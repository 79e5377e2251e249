/* A signal that comes while a file is being replaced. */
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/basics.h"
#include "support/interrupt.h"
#include "support/save.h"
#include "tests/support/fake_root.h"
#include "tests/support/test.h"

static bool print_amid_signal(FILE *out, const void *context, struct error *error)
{
    (void)context, (void)error;
    raise(SIGTERM);
    fputs("the new\n", out);
    return true;
}

/* Gives the status of a process that does so, and the size of the only file that it leaves. */
static int save_amid_signal(bool catches_it, off_t *size)
{
    char path[PATH_MAX + 8];
    put("file", "old");
    SET_TEXT(path, "%s/file", fake_root);
    if (fork() == 0) {
        if (catches_it)
            interrupt_catch();
        _exit(!save(path, (struct content){print_amid_signal, NULL}, &(struct error){0}));
    }
    int status;
    wait(&status);

    struct stat saved;
    assert_int_equal(stat(path, &saved), 0);
    *size = saved.st_size;
    glob_t drafts;
    SET_TEXT(path, "%s/file?*", fake_root);
    assert_int_equal(glob(path, 0, NULL, &drafts), GLOB_NOMATCH);
    return status;
}

static void a_fatal_signal_keeps_the_old_file_and_leaves_no_draft(void **state)
{
    (void)state;
    off_t size;
    assert_int_equal(save_amid_signal(false, &size), W_EXITCODE(0, SIGTERM));
    assert_int_equal(size, sizeof "old");
}

static void a_sweep_that_catches_the_signal_still_saves(void **state)
{
    (void)state;
    off_t size;
    assert_int_equal(save_amid_signal(true, &size), 0);
    assert_int_equal(size, sizeof "the new");
}

int main(void)
{
#define TEST(function) cmocka_unit_test_setup_teardown(function, make_root, remove_root)
    const struct CMUnitTest tests[] = {
        TEST(a_fatal_signal_keeps_the_old_file_and_leaves_no_draft),
        TEST(a_sweep_that_catches_the_signal_still_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

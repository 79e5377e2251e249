#include "harness/present/figures/gnuplot.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/memory.h"

/* gnuplot's standard input, output and error are files in memory: unlike pipes they never fill,
 * and unlike temporary files they cannot be left behind. */
enum {
    STREAM_COUNT = 3
};

static char *read_stream(int stream, size_t *size, struct error *error)
{
    const off_t length = lseek(stream, 0, SEEK_END);
    char *content = allocate((size_t)length + 1, 1, error);
    if (content && pread(stream, content, (size_t)length, 0) != length) {
        error_set(error, ERROR_FAILED, "cannot read gnuplot's output: %s", strerror(errno));
        free(content);
        return NULL;
    }
    *size = (size_t)length;
    return content;
}

static bool fail_with_last_message(int stream, int status, struct error *error)
{
    if (WIFSIGNALED(status))
        return fail(error, "gnuplot was killed: %s", strsignal(WTERMSIG(status)));

    size_t size;
    char *messages = read_stream(stream, &size, error);
    if (!messages)
        return false;
    while (size > 0 && messages[size - 1] == '\n')
        messages[--size] = '\0';
    const char *line_break = strrchr(messages, '\n');
    error_set(error, ERROR_FAILED, "gnuplot failed with status %d (5.4 or later is needed): %s",
              WEXITSTATUS(status), line_break ? line_break + 1 : messages);
    free(messages);
    return false;
}

static bool run_process(const int streams[STREAM_COUNT], struct error *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);

    /* Its output counts against a file-size limit. Ignoring that, as we do, it would end well with
     * part of an image. */
    posix_spawnattr_t attributes;
    sigset_t heeded;
    sigemptyset(&heeded);
    sigaddset(&heeded, SIGXFSZ);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &heeded);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    /* Given by name, the script is not taken for an interactive session. */
    char *const words[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    pid_t process;
    const int problem = posix_spawnp(&process, words[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (problem == ENOENT)
        return fail(error, "gnuplot, which draws the figures, is not installed or not on the PATH "
                           "(the package is gnuplot-nox on Debian and Ubuntu)");
    if (problem)
        return fail(error, "cannot start gnuplot: %s", strerror(problem));

    int status;
    if (waitpid(process, &status, 0) < 0)
        return fail(error, "cannot wait for gnuplot: %s", strerror(errno));
    return status == 0 || fail_with_last_message(streams[STDERR_FILENO], status, error);
}

static bool open_streams(int streams[STREAM_COUNT], const char *script, struct error *error)
{
    bool ok = true;
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = ok ? memfd_create("gnuplot", MFD_CLOEXEC) : -1;
        ok = streams[i] >= 0;
    }
    if (!ok || dprintf(streams[STDIN_FILENO], "%s", script) < 0 ||
        lseek(streams[STDIN_FILENO], 0, SEEK_SET) != 0)
        return fail(error, "cannot hand the script to gnuplot: %s", strerror(errno));
    return true;
}

char *gnuplot_run(const char *script, size_t *size, struct error *error)
{
    int streams[STREAM_COUNT];
    char *output = NULL;
    if (open_streams(streams, script, error) && run_process(streams, error))
        output = read_stream(streams[STDOUT_FILENO], size, error);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i] >= 0)
            close(streams[i]);

    if (output && *size == 0) {
        error_set(error, ERROR_FAILED, "gnuplot drew nothing");
        free(output);
        return NULL;
    }
    return output;
}

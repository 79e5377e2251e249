#include "support/tool.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/basics.h"
#include "support/memory.h"

/* The tool's standard input, output and error are files in memory: unlike pipes they never fill,
 * and unlike temporary files they cannot be left behind. */
enum {
    STREAM_COUNT = 3
};

static char *read_stream(int stream, size_t *size, struct error *error)
{
    const off_t length = lseek(stream, 0, SEEK_END);
    char *content = allocate((size_t)length + 1, 1, error);
    if (content && pread(stream, content, (size_t)length, 0) != length) {
        error_set(error, ERROR_FAILED, "cannot read a program's output: %s", strerror(errno));
        free(content);
        return NULL;
    }
    *size = (size_t)length;
    return content;
}

static bool fail_with_last_message(const struct tool *tool, int stream, int status,
                                   struct error *error)
{
    if (WIFSIGNALED(status))
        return fail(error, "%s was killed: %s", tool->words[0], strsignal(WTERMSIG(status)));

    size_t size;
    char *messages = read_stream(stream, &size, error);
    if (!messages)
        return false;
    while (size > 0 && messages[size - 1] == '\n')
        messages[--size] = '\0';
    const char *line_break = strrchr(messages, '\n');
    error_set(error, ERROR_FAILED, "%s failed with status %d%s: %s", tool->words[0],
              WEXITSTATUS(status), or_empty(tool->advice), line_break ? line_break + 1 : messages);
    free(messages);
    return false;
}

static bool run_process(const struct tool *tool, const int streams[STREAM_COUNT],
                        struct error *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);

    /* Its output counts against a file-size limit. Ignoring that, as we do, it would end well with
     * part of its output. */
    posix_spawnattr_t attributes;
    sigset_t heeded;
    sigemptyset(&heeded);
    sigaddset(&heeded, SIGXFSZ);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &heeded);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    char *const *words = tool->words;
    pid_t process;
    const int problem = posix_spawnp(&process, words[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (problem == ENOENT)
        return fail(error, "%s", tool->missing);
    if (problem)
        return fail(error, "cannot start %s: %s", words[0], strerror(problem));

    int status;
    if (waitpid(process, &status, 0) < 0)
        return fail(error, "cannot wait for %s: %s", words[0], strerror(errno));
    return status == 0 || fail_with_last_message(tool, streams[STDERR_FILENO], status, error);
}

static bool open_streams(const struct tool *tool, int streams[STREAM_COUNT], const char *input,
                         size_t size, struct error *error)
{
    bool ok = true;
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = ok ? memfd_create("tool", MFD_CLOEXEC) : -1;
        ok = streams[i] >= 0;
    }
    /* A write that is cut short gives no cause, and the next one does. */
    for (size_t done = 0; ok && done < size;) {
        const ssize_t written =
            pwrite(streams[STDIN_FILENO], input + done, size - done, (off_t)done);
        ok = written > 0;
        done += (size_t)written;
    }
    return ok || fail(error, "cannot hand %s its input: %s", tool->words[0], strerror(errno));
}

char *tool_run(const struct tool *tool, const char *input, size_t input_size, size_t *size,
               struct error *error)
{
    int streams[STREAM_COUNT];
    char *output = NULL;
    if (open_streams(tool, streams, input, input_size, error) && run_process(tool, streams, error))
        output = read_stream(streams[STDOUT_FILENO], size, error);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    return output;
}

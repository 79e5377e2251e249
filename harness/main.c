#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "harness/cli/dispatch.h"

/* Buffered output may fail only now, and a failure must not pass for a complete result. */
static bool flush_output(struct error *error)
{
    if (fflush(stdout) != 0)
        return fail(error, "cannot write to standard output: %s", strerror(errno));
    if (ferror(stdout))
        return fail(error, "cannot write to standard output");
    return true;
}

int main(int argc, char **argv)
{
    /* A file-size limit is then a failed write, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);

    struct error error = {0};
    if (dispatch(argc, argv, &error) && flush_output(&error))
        return EXIT_OK;

    /* What the command printed comes before the message that refers to it. */
    fflush(stdout);
    fprintf(stderr, "swbench: %s\n", error.message);
    return error.kind == ERROR_INPUT ? EXIT_USAGE : EXIT_FAILED;
}

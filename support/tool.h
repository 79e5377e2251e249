/* Runs another program as a filter. */
#pragma once

#include <stddef.h>

#include "support/error.h"

struct tool {
    char *const *words;  /* its command line, ended by NULL; the first is looked for on the PATH */
    const char *missing; /* the message if it is not there */
    const char *advice;  /* follows its exit status in a message; may be NULL */
};

/* Gives what the tool printed, followed by a zero byte; the caller frees it. If the tool fails, the
 * error has the last line of its messages. */
char *tool_run(const struct tool *tool, const char *input, size_t input_size, size_t *size,
               struct error *error);

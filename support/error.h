/* The one way to report a failure. A function that can fail takes a `struct error *` last, and
 * on failure fills it and returns false (or NULL). Callers pass it up; only `main` prints it. */
#pragma once

#include <stdbool.h>

enum error_kind {
    ERROR_FAILED,      /* the machine or a driver let us down: exit status 1 */
    ERROR_INPUT,       /* bad usage or input: exit status 2 */
    ERROR_UNSUPPORTED, /* a sound request that this device or build cannot serve */
};

enum exit_status {
    EXIT_OK = 0,
    EXIT_FAILED = 1, /* a regression, a wrong answer or a failed configuration */
    EXIT_USAGE = 2,  /* bad usage or input */
};

struct error {
    enum error_kind kind;
    char message[1024]; /* one line that names the cause, without a full stop */
};

__attribute__((format(printf, 3, 4))) void error_set(struct error *error, enum error_kind kind,
                                                     const char *format, ...);

/* Puts "<context>: " in front of the message. */
__attribute__((format(printf, 2, 3))) void error_prefix(struct error *error, const char *format,
                                                        ...);

/* `return fail(error, "...")`. Macros, so that static analysis sees the `false`. */
#define fail(error, ...) (error_set(error, ERROR_FAILED, __VA_ARGS__), false)
#define fail_input(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), false)
#define fail_unsupported(error, ...) (error_set(error, ERROR_UNSUPPORTED, __VA_ARGS__), false)

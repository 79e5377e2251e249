/* Text read a line at a time, from a plain or gzip file, standard input or memory. Lines may end
 * in LF, CRLF or CR, and a byte-order mark is dropped. */
#pragma once

#include <stddef.h>

#include "support/source.h"

enum {
    LINE_LENGTH_MAX = 1 << 30
};

struct lines {
    const char *name; /* for messages */
    size_t number;    /* of the current line, from 1 */
    char *text;       /* without its ending; NULL past the last line. The caller may overwrite it */
    size_t length;
    struct source_progress progress; /* a little ahead of the current line */

    struct source *source; /* NULL once everything is in the buffer */
    char *buffer;
    size_t start, end, capacity; /* of the bytes not yet handed out */
    bool after_return;           /* the last line ended in CR, so an LF may be left over */
};

/* The path "-" is standard input. After either call, successful or not, call lines_close(). */
bool lines_open(struct lines *lines, const char *path, struct error *error);
bool lines_open_text(struct lines *lines, const char *name, const char *text, struct error *error);

/* Moves to the next line. The end of the input is no failure: `text` is then NULL. */
bool lines_next(struct lines *lines, struct error *error);

void lines_close(struct lines *lines);

/* Puts the file's name and the current line's number in front of an error's message. */
void lines_locate(const struct lines *lines, struct error *error);

/* `return fail_at(lines, error, "...")`, for bad input on the current line. */
#define fail_at(lines, error, ...)                                                                 \
    (error_set(error, ERROR_INPUT, __VA_ARGS__), lines_locate(lines, error), false)

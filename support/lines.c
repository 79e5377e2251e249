#include "support/lines.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

enum {
    CHUNK_BYTES = 1 << 17
};

static const char byte_order_mark[] = "\xef\xbb\xbf";

bool lines_open(struct lines *lines, const char *path, struct error *error)
{
    *lines = (struct lines){.name = strcmp(path, "-") == 0 ? "standard input" : path,
                            .source = source_open(path, error)};
    if (!lines->source)
        error_prefix(error, "%s", lines->name);
    return lines->source != NULL;
}

bool lines_open_text(struct lines *lines, const char *name, const char *text, struct error *error)
{
    *lines = (struct lines){.name = name, .end = strlen(text)};
    lines->buffer = allocate_text(error, "%s", text);
    return lines->buffer != NULL;
}

/* Appends a chunk to the unread bytes, which it moves to the front, and ends them with a NUL. */
static bool read_chunk(struct lines *lines, struct error *error)
{
    const size_t unread = lines->end - lines->start;
    if (!reserve(&lines->buffer, &lines->capacity, unread + CHUNK_BYTES + 1, 1, error))
        return false;
    if (lines->start > 0)
        memmove(lines->buffer, lines->buffer + lines->start, unread);

    size_t count;
    if (!source_read(lines->source, lines->buffer + unread, CHUNK_BYTES, &count, error)) {
        error_prefix(error, "%s", lines->name);
        return false;
    }
    lines->start = 0;
    lines->end = unread + count;
    lines->buffer[lines->end] = '\0';
    lines->progress = source_progress(lines->source);
    if (count == 0) {
        source_close(lines->source);
        lines->source = NULL;
    }
    return true;
}

/* The length of the next line, read into the buffer up to and with the byte that ends it. */
static bool measure_line(struct lines *lines, size_t *length, struct error *error)
{
    for (*length = 0;;) {
        if (lines->buffer)
            *length += strcspn(lines->buffer + lines->start + *length, "\r\n");
        if (*length > LINE_LENGTH_MAX)
            return fail_input(error, "%s:%zu: the line is longer than the limit of %d bytes",
                              lines->name, lines->number + 1, LINE_LENGTH_MAX);
        if (lines->start + *length < lines->end || !lines->source)
            return true;
        if (!read_chunk(lines, error))
            return false;
    }
}

bool lines_next(struct lines *lines, struct error *error)
{
    size_t length;
    if (!measure_line(lines, &length, error))
        return false;
    if (lines->after_return && lines->buffer[lines->start] == '\n') {
        lines->start++;
        if (!measure_line(lines, &length, error))
            return false;
    }
    lines->text = NULL;
    if (lines->start == lines->end)
        return true;

    char *text = lines->buffer + lines->start;
    const bool has_ending = lines->start + length < lines->end;
    lines->number++;
    if (has_ending && text[length] == '\0')
        return fail_at(lines, error,
                       "a NUL byte: this is UTF-16 or binary data, not plain text; save it as "
                       "UTF-8, and unpack any archive other than gzip");
    lines->after_return = text[length] == '\r';
    lines->start += length + has_ending;
    text[length] = '\0';

    /* On any line, because files get joined with cat. */
    const size_t mark_size = sizeof byte_order_mark - 1;
    const size_t skipped = strncmp(text, byte_order_mark, mark_size) == 0 ? mark_size : 0;
    lines->text = text + skipped;
    lines->length = length - skipped;
    return true;
}

void lines_close(struct lines *lines)
{
    source_close(lines->source);
    free(lines->buffer);
    *lines = (struct lines){0};
}

void lines_locate(const struct lines *lines, struct error *error)
{
    error_prefix(error, "%s:%zu", lines->name, lines->number);
}

/* A stream that writes to a string. open_memstream would do, but when memory runs out it drops
 * text and reports no error. */
#pragma once

#include <stdio.h>

#include "support/error.h"

/* It must stay in place while it is open. */
struct text_stream {
    FILE *file;
    char *text;
    size_t size, capacity;
};

bool text_stream_open(struct text_stream *stream, struct error *error);

/* Brings `text` and `size` up to date, or fails if anything was lost. */
bool text_stream_flush(struct text_stream *stream, struct error *error);

/* Closes the stream and gives its text, which the caller frees. */
char *text_stream_finish(struct text_stream *stream, struct error *error);

/* Closes a stream, if it is open, and drops its text. */
void text_stream_discard(struct text_stream *stream);

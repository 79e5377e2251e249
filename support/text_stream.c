#include "support/text_stream.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

static ssize_t append(void *cookie, const char *bytes, size_t size)
{
    struct text_stream *stream = cookie;
    struct error ignored; /* the stream's error flag tells of it */
    if (!reserve(&stream->text, &stream->capacity, stream->size + size + 1, 1, &ignored))
        return 0;
    memcpy(stream->text + stream->size, bytes, size);
    stream->size += size;
    stream->text[stream->size] = '\0';
    return (ssize_t)size;
}

bool text_stream_open(struct text_stream *stream, struct error *error)
{
    *stream = (struct text_stream){.text = allocate(1, 1, error), .capacity = 1};
    if (stream->text)
        stream->file = fopencookie(stream, "w", (cookie_io_functions_t){.write = append});
    if (stream->file)
        return true;
    text_stream_discard(stream);
    return fail(error, "out of memory");
}

bool text_stream_flush(struct text_stream *stream, struct error *error)
{
    return (fflush(stream->file) == 0 && !ferror(stream->file)) || fail(error, "out of memory");
}

char *text_stream_finish(struct text_stream *stream, struct error *error)
{
    char *text = NULL;
    if (text_stream_flush(stream, error)) {
        text = stream->text;
        stream->text = NULL;
    }
    text_stream_discard(stream);
    return text;
}

void text_stream_discard(struct text_stream *stream)
{
    if (stream->file)
        fclose(stream->file);
    free(stream->text);
    *stream = (struct text_stream){0};
}

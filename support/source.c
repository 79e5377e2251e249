/* zlib's gzread() would be shorter, but it silently drops whatever follows the gzip data, such as
 * the second file of `cat a.fa.gz b.fa`. */
#include "support/source.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "support/memory.h"

enum {
    GZIP_FIRST_BYTE = 0x1f,
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
};

struct source {
    FILE *file;
    bool is_gzip, is_in_member;
    z_stream stream;
    Bytef packed[1 << 16];
};

struct source *source_open(const char *path, struct error *error)
{
    struct source *source = allocate(1, sizeof *source, error);
    if (!source)
        return NULL;
    source->file = strcmp(path, "-") == 0 ? fdopen(dup(STDIN_FILENO), "r") : fopen(path, "re");
    if (!source->file) {
        error_set(error, ERROR_INPUT, "%s", strerror(errno));
    } else if (inflateInit2(&source->stream, GZIP_WINDOW_BITS) != Z_OK) {
        error_set(error, ERROR_FAILED, "out of memory");
    } else {
        source->is_gzip = ungetc(getc(source->file), source->file) == GZIP_FIRST_BYTE;
        return source;
    }
    source_close(source);
    return NULL;
}

void source_close(struct source *source)
{
    if (!source)
        return;
    if (source->file)
        fclose(source->file);
    inflateEnd(&source->stream);
    free(source);
}

static bool read_stored(FILE *file, void *bytes, size_t size, size_t *count, struct error *error)
{
    *count = fread(bytes, 1, size, file);
    return !ferror(file) || fail_input(error, "%s", strerror(errno));
}

/* Consumes some of the packed bytes. Zeros between members are padding, as they are to gzip. */
static bool unpack_some(struct source *source, struct error *error)
{
    z_stream *stream = &source->stream;
    if (!source->is_in_member && *stream->next_in == 0) {
        stream->next_in++;
        stream->avail_in--;
        return true;
    }
    if (!source->is_in_member && *stream->next_in != GZIP_FIRST_BYTE)
        return fail_input(error, "other data follows the gzip data; join files either all packed "
                                 "or all unpacked");

    const int status = inflate(stream, Z_NO_FLUSH);
    source->is_in_member = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        inflateReset(stream);
    return status == Z_OK || status == Z_STREAM_END ||
           fail_input(error, "the gzip data is corrupt");
}

bool source_read(struct source *source, char *bytes, size_t size, size_t *count,
                 struct error *error)
{
    if (!source->is_gzip)
        return read_stored(source->file, bytes, size, count, error);

    z_stream *stream = &source->stream;
    stream->next_out = (Bytef *)bytes;
    stream->avail_out = (uInt)size;
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0) {
            size_t packed;
            if (!read_stored(source->file, source->packed, sizeof source->packed, &packed, error))
                return false;
            if (packed == 0 && source->is_in_member)
                return fail_input(error,
                                  "the gzip data is cut off; download or copy the file again");
            if (packed == 0)
                break;
            stream->next_in = source->packed;
            stream->avail_in = (uInt)packed;
        }
        if (!unpack_some(source, error))
            return false;
    }
    *count = size - stream->avail_out;
    return true;
}

struct source_progress source_progress(const struct source *source)
{
    struct stat status;
    if (fstat(fileno(source->file), &status) != 0 || !S_ISREG(status.st_mode))
        return (struct source_progress){0};
    return (struct source_progress){(size_t)ftello(source->file), (size_t)status.st_size};
}

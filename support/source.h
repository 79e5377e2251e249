/* The bytes of a file or of standard input, unpacked if they are gzip. */
#pragma once

#include <stddef.h>

#include "support/error.h"

struct source;

/* The path "-" is standard input. Messages leave it to the caller to name the file. */
struct source *source_open(const char *path, struct error *error);
void source_close(struct source *source);

/* Reads up to `size` bytes. A `*count` of 0 is the end. */
bool source_read(struct source *source, char *bytes, size_t size, size_t *count,
                 struct error *error);

/* In bytes of the file as it is stored. Both are 0 for a pipe. */
struct source_progress {
    size_t done, total;
};
struct source_progress source_progress(const struct source *source);

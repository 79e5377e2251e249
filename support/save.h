/* The one way to write a file. A name that ends in .gz gets gzip. Every message starts with the
 * path. */
#pragma once

#include <stdio.h>

#include "support/error.h"

/* What is to be written. The caller of `print` notices errors of the stream itself. */
struct content {
    bool (*print)(FILE *out, const void *context, struct error *error);
    const void *context;
};

/* Replaces the file in one step, and waits for the disk: whatever happens, it holds the old content
 * or the new. What cannot be replaced is written to directly: "-", which is standard output, a
 * device, a pipe, or a file in a read-only folder. */
bool save(const char *path, struct content content, struct error *error);
bool save_bytes(const char *path, const char *bytes, size_t size, struct error *error);

/* The same, for content that takes long to make. An unwritable file is refused first, and Ctrl-C
 * works meanwhile. For a moment, it takes twice the room. */
bool save_slowly(const char *path, struct content content, struct error *error);

bool is_standard_output(const char *path);

/* Whether the name ends in this extension, in any case, with or without a further .gz. */
bool has_extension(const char *path, const char *extension);

/* Refuses a name that promises a compression which we do not write. `save` does so too. */
bool save_check_name(const char *path, struct error *error);

/* The same, and refuses what exists and is no regular file. */
bool save_check_regular(const char *path, struct error *error);

/* Refuses, as the name of a folder for output, "-" and that of a compressed file. */
bool save_check_folder(const char *path, struct error *error);

/* Makes a folder and those above it, unless they exist. */
bool save_folder(const char *folder, struct error *error);

/* Fails with errno as the reason why the file cannot be written. */
bool save_fail(const char *path, struct error *error);

/* Whether both paths exist and lead to one file. Either may be NULL. */
bool is_same_file(const char *a, const char *b);

/* The steps of saving, for growing_file.c. `path` is the file's name as the user gave it. */

/* Writes at the descriptor's offset; gzip is written as one whole member. */
bool save_to_descriptor(int descriptor, const char *path, struct content content,
                        struct error *error);
/* Moves a finished draft, which is open, into the target's place and gives it its permissions. */
bool save_commit(int descriptor, const char *draft, const char *target, const char *path,
                 struct error *error);

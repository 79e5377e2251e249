/* Writes whole files. */
#pragma once

#include <stddef.h>

#include "support/error.h"

/* For a file that is cheap to make again, such as a figure or a report. */
bool save_bytes(const char *path, const char *content, size_t size, struct error *error);

/* Replaces the file with the text and a newline in one step, and waits for the disk: whatever
 * happens, the file holds the old content or the new. A name that ends in .gz gets gzip. */
bool save_durably(const char *path, const char *text, struct error *error);

/* Whether both paths exist and lead to one file. Either may be NULL. */
bool is_same_file(const char *a, const char *b);

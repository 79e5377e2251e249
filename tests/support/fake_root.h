/* A scratch folder in which a test lays out files as the kernel would show them. */
#pragma once

#include <limits.h>

extern char fake_root[PATH_MAX];

/* cmocka's set-up and tear-down. */
int make_root(void **state);
int remove_root(void **state);

/* Writes a file of one line under the root, and makes its folders. */
void put(const char *file, const char *line);

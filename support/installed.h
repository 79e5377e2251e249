/* Files of our own that are not built into the program. */
#pragma once

#include <limits.h>
#include <stdbool.h>

/* Looks beside the program, and then where `make install` puts the file: under the prefix's `tree`,
 * "lib" or "share". */
bool installed_find(const char *tree, const char *name, char path[PATH_MAX]);

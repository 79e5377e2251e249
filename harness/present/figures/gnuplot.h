/* Runs the gnuplot that is on the PATH. */
#pragma once

#include <stddef.h>

#include "support/error.h"

/* Returns what the script wrote to standard output, followed by a NUL. The caller frees it. */
char *gnuplot_run(const char *script, size_t *size, struct error *error);

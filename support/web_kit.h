/* The web kit is a folder of what only `swbench web` and WGSL need, which `make web-kit` builds. It
 * lies beside the program, or where `make install` puts it. */
#pragma once

#include <limits.h>

#include "support/error.h"

/* Gives the path of something in the kit. ERROR_UNSUPPORTED says how to get it. */
bool web_kit_find(const char *name, char path[PATH_MAX], struct error *error);

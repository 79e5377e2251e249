/* The tests that every GPU backend must pass. */
#pragma once

#include "backends/backend.h"

/* Runs them on the first device found, and fails if there is none. A first argument selects tests
 * by name, with * as a wildcard; a second is a sub-group size to ask for. */
int run_gpu_tests(const struct backend *backend, int argc, char **argv);

/* What compute.h and the dialects promise, checked on a real device. Every GPU backend runs this,
 * through `run_gpu_tests`. */
#pragma once

#include "backends/backend.h"

/* On that driver's first device. Returns the number of tests that failed. */
int run_conformance_tests(const struct backend *backend, int driver,
                          const struct device_caps *caps);

/* What `tune` found, as a tuning file and for the reader. */
#pragma once

#include "harness/tune/tuner.h"

bool summary_write(const struct sweep_setup *setup, const struct tuned_target *devices,
                   size_t count, const char *path, struct error *error);

/* On standard output. */
void summary_print(const struct tuned_target *tuned);

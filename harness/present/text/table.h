/* The table that `run` prints: for each dataset, rates by setting and task, and their total. */
#pragma once

#include "harness/results/results.h"

/* Prints the records of one plan on standard output. */
bool table_print(const struct results *results, struct error *error);

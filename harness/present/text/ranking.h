/* The short form of what `run` prints: for each problem, every backend's best on every device. */
#pragma once

#include "harness/results/results.h"

/* Prints the records of one plan on standard output. */
bool ranking_print(const struct results *results, struct error *error);

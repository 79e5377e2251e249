/* Where a dataset came from, and how often it was timed. */
#pragma once

#include "harness/analysis/study/study.h"

/* Whole sentences. */
struct phrase describe_provenance(const struct dataset *dataset);

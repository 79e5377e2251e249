/* A few devices that stand for a dataset of very many. */
#pragma once

#include "harness/analysis/study/study.h"

/* A copy of the dataset with only `count` of its platforms, which must have more. Each model's
 * fastest device is taken first, then each one's slowest, and so on inwards, so that rare models
 * and outliers stay. The caller frees `excerpt->platforms`. */
bool dataset_excerpt(struct dataset *excerpt, const struct dataset *dataset, size_t count,
                     struct error *error);

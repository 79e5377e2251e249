/* The query profile: each query row's score against each letter, laid out as the kernel reads it.
 */
#pragma once

#include "kernels/smith_waterman/gpu/shape.h"
#include "kernels/smith_waterman/gpu/stream.h"

size_t profile_bytes(const struct shape *shape, const struct alphabet *alphabet,
                     size_t query_length);

/* Fills so many passes of `profile`, which cover the query at least. Rows past the query's end
 * score 0, which cannot raise a best score. */
void profile_build(uint32_t *profile, const struct shape *shape, const struct alphabet *alphabet,
                   const struct scoring *scoring, struct sequence query, uint32_t passes);

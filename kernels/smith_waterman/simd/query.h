/* Fits a scoring and a query to the kernels' lanes. */
#pragma once

#include "kernels/smith_waterman/simd/kernels.h"

/* Whether the batch kernel can, to any purpose, run this scoring at this width. */
bool batch_fits(const struct scoring *scoring, enum width width);

struct lane_costs batch_costs(const struct scoring *scoring, enum width width);

/* The scoring must fit. `letters` has room for the query and LETTERS_AHEAD, and is kept. */
void batch_query_prepare(struct batch_query *prepared, const struct scoring *scoring,
                         struct sequence query, uint8_t *letters, enum width width);

/* Every scoring fits at WIDTH_32. */
struct lane_costs pair_costs(const struct scoring *scoring, enum width width);

/* The lanes that a search starts in. */
enum width narrowest_width(const struct scoring *scoring);

size_t pair_segment_rows(size_t query_length, size_t vector_bytes, enum width width);

/* `profile` has room for the segment rows of each of the scoring's letters, and is kept. */
struct pair_query pair_query_prepare(const struct scoring *scoring, struct sequence query,
                                     void *profile, size_t vector_bytes, enum width width);

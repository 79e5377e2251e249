/* Each header in this folder adds to the one of its name in kernels/vector/:
 *
 *     BLOCK_COLUMNS
 *     UNROLL_ROWS    optional: a pragma for the loop over rows, if counting them is a real cost
 *     vector_look_up(query, columns, profile)
 *         profile[letter][c] = by_query_letter[letter][each byte of column c], for one block */
#pragma once

#include "kernels/smith_waterman/simd/kernels.h"

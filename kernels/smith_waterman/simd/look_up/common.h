/* Each header in this folder adds to the one of its name in kernels/vector/:
 *
 *     BLOCK_COLUMNS
 *     vector_look_up(query, columns, profile)
 *         profile[letter][c] = by_query_letter[letter][each byte of column c], for one block */
#pragma once

#include "kernels/smith_waterman/simd/kernels.h"

/* A letter's profile has a vector for each column, and then batch.h's gain for each odd one. */
#define PROFILE_VECTORS (BLOCK_COLUMNS + BLOCK_COLUMNS / 2)

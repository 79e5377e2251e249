#pragma once

#include "kernels/smith_waterman/simd/look_up/common.h"
#include "kernels/vector/avx2.h"

enum {
    BLOCK_COLUMNS = 4
};

#define UNROLL_ROWS _Pragma("GCC unroll 4")

INLINE void vector_look_up(const struct batch_query *query, const uint8_t *columns,
                           vector profile[][BLOCK_COLUMNS])
{
    /* A shuffle reads 16 entries, and gives 0 for an index whose top bit is set. */
    vector in_low[BLOCK_COLUMNS], in_high[BLOCK_COLUMNS];
#pragma GCC unroll 8
    for (size_t c = 0; c < BLOCK_COLUMNS; c++) {
        const vector letters = _mm256_load_si256((const vector *)(columns + c * VECTOR_BYTES_MAX));
        in_low[c] = _mm256_add_epi8(letters, _mm256_set1_epi8(128 - 16));
        in_high[c] = _mm256_sub_epi8(letters, _mm256_set1_epi8(16));
    }

    for (size_t letter = 0, count = query->letter_count; letter < count; letter++) {
        const __m128i *halves = (const __m128i *)query->by_query_letter[letter];
        const vector low = _mm256_broadcastsi128_si256(_mm_loadu_si128(halves));
        const vector high = _mm256_broadcastsi128_si256(_mm_loadu_si128(halves + 1));
#pragma GCC unroll 8
        for (size_t c = 0; c < BLOCK_COLUMNS; c++)
            profile[letter][c] = _mm256_or_si256(_mm256_shuffle_epi8(low, in_low[c]),
                                                 _mm256_shuffle_epi8(high, in_high[c]));
    }
}

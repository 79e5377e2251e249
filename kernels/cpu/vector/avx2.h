/* The operations of common.h in AVX2. */
#pragma once

#include <immintrin.h>

#include "kernels/cpu/vector/common.h"

typedef __m256i vector;

enum {
    VECTOR_BYTES = 32,
    BLOCK_COLUMNS = 4,
};

INLINE vector vector_splat(uint32_t value, enum width width)
{
    return width == WIDTH_8    ? _mm256_set1_epi8((char)value)
           : width == WIDTH_16 ? _mm256_set1_epi16((short)value)
                               : _mm256_set1_epi32((int)value);
}

INLINE vector vector_add(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? _mm256_add_epi8(a, b)
           : width == WIDTH_16 ? _mm256_add_epi16(a, b)
                               : _mm256_add_epi32(a, b);
}

INLINE vector vector_subtract(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? _mm256_sub_epi8(a, b)
           : width == WIDTH_16 ? _mm256_sub_epi16(a, b)
                               : _mm256_sub_epi32(a, b);
}

INLINE vector vector_max(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? _mm256_max_epu8(a, b)
           : width == WIDTH_16 ? _mm256_max_epu16(a, b)
                               : _mm256_max_epu32(a, b);
}

INLINE vector vector_max_aside(vector a, vector b, enum width width)
{
    return vector_max(a, b, width);
}

INLINE bool vector_any_greater(vector a, vector b, enum width width)
{
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(vector_max(a, b, width), b)) != -1;
}

INLINE vector vector_shift_up(vector a, vector fill, enum width width)
{
    const vector below = _mm256_permute2x128_si256(fill, a, 0x20);
    return width == WIDTH_8    ? _mm256_alignr_epi8(a, below, 15)
           : width == WIDTH_16 ? _mm256_alignr_epi8(a, below, 14)
                               : _mm256_alignr_epi8(a, below, 12);
}

INLINE void vector_look_up(const struct batch_query *query, const uint8_t *columns,
                           vector profile[][PROFILE_VECTORS])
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

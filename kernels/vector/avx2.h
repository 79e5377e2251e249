/* The operations of common.h in AVX2. */
#pragma once

#include <immintrin.h>

#include "kernels/vector/common.h"

typedef __m256i vector;

enum {
    VECTOR_BYTES = 32,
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

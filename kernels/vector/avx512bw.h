/* The operations of common.h in AVX-512BW. */
#pragma once

#include <immintrin.h>

#include "kernels/vector/common.h"

typedef __m512i vector;

enum {
    VECTOR_BYTES = 64,
};

INLINE vector vector_splat(uint32_t value, enum width width)
{
    return width == WIDTH_8    ? _mm512_set1_epi8((char)value)
           : width == WIDTH_16 ? _mm512_set1_epi16((short)value)
                               : _mm512_set1_epi32((int)value);
}

INLINE vector vector_add(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? _mm512_add_epi8(a, b)
           : width == WIDTH_16 ? _mm512_add_epi16(a, b)
                               : _mm512_add_epi32(a, b);
}

INLINE vector vector_subtract(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? _mm512_sub_epi8(a, b)
           : width == WIDTH_16 ? _mm512_sub_epi16(a, b)
                               : _mm512_sub_epi32(a, b);
}

INLINE vector vector_max(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? _mm512_max_epu8(a, b)
           : width == WIDTH_16 ? _mm512_max_epu16(a, b)
                               : _mm512_max_epu32(a, b);
}

/* Intel's cores take 512-bit maxima on one port only. A compare and a blend use the other. */
INLINE vector vector_max_aside(vector a, vector b, enum width width)
{
#ifdef ONE_PORT_FOR_MAXIMA
    if (width == WIDTH_32)
        return vector_max(a, b, width);
    vector copy = a; /* hidden from the compiler, which would turn this back into a maximum */
    __asm__("" : "+v"(copy));
    return width == WIDTH_8 ? _mm512_mask_blend_epi8(_mm512_cmpgt_epu8_mask(b, copy), a, b)
                            : _mm512_mask_blend_epi16(_mm512_cmpgt_epu16_mask(b, copy), a, b);
#else
    return vector_max(a, b, width);
#endif
}

INLINE bool vector_any_greater(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? _mm512_cmpgt_epu8_mask(a, b) != 0
           : width == WIDTH_16 ? _mm512_cmpgt_epu16_mask(a, b) != 0
                               : _mm512_cmpgt_epu32_mask(a, b) != 0;
}

INLINE vector vector_shift_up(vector a, vector fill, enum width width)
{
    if (width == WIDTH_32)
        return _mm512_alignr_epi32(a, fill, 15);
    const vector below = _mm512_alignr_epi32(a, fill, 12);
    return width == WIDTH_8 ? _mm512_alignr_epi8(a, below, 15) : _mm512_alignr_epi8(a, below, 14);
}

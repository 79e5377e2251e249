/* The operations of common.h in AArch64's NEON. */
#pragma once

#include <arm_neon.h>

#include "kernels/vector/common.h"

typedef uint8x16_t vector;

enum {
    VECTOR_BYTES = 16,
};

INLINE vector vector_splat(uint32_t value, enum width width)
{
    return width == WIDTH_8    ? vdupq_n_u8((uint8_t)value)
           : width == WIDTH_16 ? (vector)vdupq_n_u16((uint16_t)value)
                               : (vector)vdupq_n_u32(value);
}

INLINE vector vector_add(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? vaddq_u8(a, b)
           : width == WIDTH_16 ? (vector)vaddq_u16((uint16x8_t)a, (uint16x8_t)b)
                               : (vector)vaddq_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE vector vector_subtract(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? vsubq_u8(a, b)
           : width == WIDTH_16 ? (vector)vsubq_u16((uint16x8_t)a, (uint16x8_t)b)
                               : (vector)vsubq_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE vector vector_max(vector a, vector b, enum width width)
{
    return width == WIDTH_8    ? vmaxq_u8(a, b)
           : width == WIDTH_16 ? (vector)vmaxq_u16((uint16x8_t)a, (uint16x8_t)b)
                               : (vector)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

INLINE vector vector_max_aside(vector a, vector b, enum width width)
{
    return vector_max(a, b, width);
}

INLINE bool vector_any_greater(vector a, vector b, enum width width)
{
    return vmaxvq_u32((uint32x4_t)veorq_u8(vector_max(a, b, width), b)) != 0;
}

INLINE vector vector_shift_up(vector a, vector fill, enum width width)
{
    return width == WIDTH_8    ? vextq_u8(fill, a, 15)
           : width == WIDTH_16 ? vextq_u8(fill, a, 14)
                               : vextq_u8(fill, a, 12);
}

/* The operations of common.h as `#pragma omp simd` loops over plain arrays. Each loop is one
 * register long, so that the compiler makes one instruction of it.
 *
 * The including file defines VECTOR_BYTES. */
#pragma once

#include "kernels/vector/common.h"
#include "support/basics.h"

/* Storage only: compilers keep this in a register between loops, which they will not do for an
 * array. No arithmetic is done on it. */
typedef uint8_t vector __attribute__((vector_size(VECTOR_BYTES)));

union lanes {
    vector whole;
    uint8_t u8[VECTOR_BYTES];
    uint16_t u16[VECTOR_BYTES / 2];
    uint32_t u32[VECTOR_BYTES / 4];
    uint64_t u64[VECTOR_BYTES / 8];
};

#define FOR_EACH_K(array) _Pragma("omp simd") for (size_t k = 0; k < COUNT_OF(array); k++)

/* Defines `name` to apply the macro OPERATION to each pair of lanes. */
#define DEFINE_LANEWISE(name, OPERATION)                                                           \
    INLINE vector name(vector left, vector right, enum width width)                                \
    {                                                                                              \
        union lanes a = {left}, b = {right}, result;                                               \
        if (width == WIDTH_8) {                                                                    \
            FOR_EACH_K(a.u8) result.u8[k] = (uint8_t)OPERATION(a.u8[k], b.u8[k]);                  \
        }                                                                                          \
        if (width == WIDTH_16) {                                                                   \
            FOR_EACH_K(a.u16) result.u16[k] = (uint16_t)OPERATION(a.u16[k], b.u16[k]);             \
        }                                                                                          \
        if (width == WIDTH_32) {                                                                   \
            FOR_EACH_K(a.u32) result.u32[k] = OPERATION(a.u32[k], b.u32[k]);                       \
        }                                                                                          \
        return result.whole;                                                                       \
    }

#define SUM(a, b) ((a) + (b))
#define DIFFERENCE(a, b) ((a) - (b))

DEFINE_LANEWISE(vector_add, SUM)
DEFINE_LANEWISE(vector_subtract, DIFFERENCE)
DEFINE_LANEWISE(vector_max, MAX)
DEFINE_LANEWISE(vector_max_aside, MAX)

INLINE vector vector_splat(uint32_t value, enum width width)
{
    union lanes result;
    if (width == WIDTH_8) {
        FOR_EACH_K(result.u8) result.u8[k] = (uint8_t)value;
    }
    if (width == WIDTH_16) {
        FOR_EACH_K(result.u16) result.u16[k] = (uint16_t)value;
    }
    if (width == WIDTH_32) {
        FOR_EACH_K(result.u32) result.u32[k] = value;
    }
    return result.whole;
}

INLINE bool vector_any_greater(vector a, vector b, enum width width)
{
    const union lanes excess = {vector_subtract(vector_max(a, b, width), b, width)};
    uint64_t any = 0;
    for (size_t k = 0; k < COUNT_OF(excess.u64); k++)
        any |= excess.u64[k];
    return any != 0;
}

INLINE vector vector_shift_up(vector a, vector fill, enum width width)
{
    const vector both[2] = {fill, a};
    vector result;
    memcpy(&result, (const uint8_t *)both + VECTOR_BYTES - width, sizeof result);
    return result;
}

/* What every header in this folder provides to the kernels.
 *
 *     vector, VECTOR_BYTES
 *     vector_splat(value, width)
 *     vector_add, vector_subtract, vector_max(a, b, width)    unsigned and wrapping
 *     vector_max_aside(a, b, width)    the same maximum, on other execution ports if that pays
 *     vector_any_greater(a, b, width)
 *     vector_shift_up(a, fill, width)  lane k takes lane k - 1; `fill` is a splat for lane 0
 *
 * `width` is always a constant, so inlining leaves one instruction of each operation. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "kernels/vector/width.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are laid out low byte first");

#define INLINE static inline __attribute__((always_inline))
#define vector_prefetch __builtin_prefetch

INLINE uint32_t lane_at(const void *lanes, size_t index, enum width width)
{
    uint8_t narrow;
    uint16_t middle;
    uint32_t wide;
    const uint8_t *lane = (const uint8_t *)lanes + index * width;
    switch (width) {
    case WIDTH_8:
        memcpy(&narrow, lane, sizeof narrow);
        return narrow;
    case WIDTH_16:
        memcpy(&middle, lane, sizeof middle);
        return middle;
    default:
        memcpy(&wide, lane, sizeof wide);
        return wide;
    }
}

/* The vector loops, which work on a row in segments of a fixed length. */
#pragma once

#include <string.h>

#include "kernels/isa.h"

enum {
    SEGMENT_PIXELS = 128
};

/* These order as the magnitudes do, and compilers vectorize a maximum of integers as it stands. */
static inline int32_t magnitude_bits(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & INT32_MAX;
}

/* Consecutive segments. */
struct segments {
    size_t count;
    float *pixels;
    const float *psf; /* `flux` times this is subtracted; NULL to only search */
    float flux;
    int32_t *peaks;        /* gets each one's largest magnitude; NULL to only subtract */
    const uint8_t *window; /* as a problem's */
};

typedef void segment_loop(const struct segments *segments);

segment_loop *segment_loop_for(enum isa isa);

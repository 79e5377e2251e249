/* A plane of single-precision pixels, row after row. x runs along a row, as FITS's first axis does.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

enum {
    IMAGE_SIDE_MAX = 32768
};

struct image {
    uint32_t width, height;
    float *pixels; /* released with free() */
};

struct point {
    uint32_t x, y;
};

/* Refuses sides past the limit, and an image that could not be worked on in this much memory. */
bool image_check_size(uint64_t width, uint64_t height, struct error *error);

/* Checks the size, and starts the pixels at 0. */
bool image_create(struct image *image, uint64_t width, uint64_t height, struct error *error);

static inline size_t image_area(const struct image *image)
{
    return (size_t)image->width * image->height;
}

static inline size_t image_index(const struct image *image, struct point point)
{
    return (size_t)point.y * image->width + point.x;
}

static inline struct point image_point(const struct image *image, size_t index)
{
    return (struct point){(uint32_t)(index % image->width), (uint32_t)(index / image->width)};
}

struct peak {
    struct point at;
    float value;
};

/* The first pixel of the largest magnitude, of those that are not NaN and whose byte in `window`
 * is not 0. `window` may be NULL. If there is none but zeros, the value is 0. */
struct peak image_peak(const struct image *image, const uint8_t *window);

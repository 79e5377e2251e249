#include "workloads/clean/image.h"

#include <inttypes.h>
#include <math.h>

#include "support/memory.h"
#include "support/memory_limit.h"

/* The dirty image, the PSF, a solver's copy of each, the answer and a product. */
static const double BYTES_PER_PIXEL = 6 * sizeof(float);

bool image_check_size(uint64_t width, uint64_t height, struct error *error)
{
    if (width < 1 || height < 1 || width > IMAGE_SIDE_MAX || height > IMAGE_SIDE_MAX)
        return fail_input(error, "%" PRIu64 " x %" PRIu64 " pixels: a side must be from 1 to %d",
                          width, height, IMAGE_SIDE_MAX);
    const double bytes = BYTES_PER_PIXEL * (double)(width * height);
    const struct memory_limit limit = memory_limit();
    return bytes <= limit.bytes ||
           fail_input(error, "%" PRIu64 " x %" PRIu64 " pixels need about %.1f GB, of %.1f GB %s",
                      width, height, bytes / 1e9, limit.bytes / 1e9, limit.source);
}

bool image_create(struct image *image, uint64_t width, uint64_t height, struct error *error)
{
    if (!image_check_size(width, height, error))
        return false;
    *image = (struct image){(uint32_t)width, (uint32_t)height,
                            allocate(width * height, sizeof(float), error)};
    return image->pixels;
}

struct peak image_peak(const struct image *image, const uint8_t *window)
{
    size_t index = 0;
    float value = 0;
    for (size_t i = 0; i < image_area(image); i++)
        if (fabsf(image->pixels[i]) > fabsf(value) && (!window || window[i])) {
            index = i;
            value = image->pixels[i];
        }
    return (struct peak){image_point(image, index), value};
}

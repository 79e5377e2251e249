/* Moves images to and from the layout of layout.h. */
#include <stdlib.h>

#include "backends/cpu/host.h"
#include "kernels/clean/gpu/state.h"
#include "support/memory.h"

enum {
    LINE_PIXELS = 32,
    COPY_THREADS_MAX = 16,
    COPY_THREAD_BYTES = 1 << 19, /* the least that is worth waking a thread for */
};

/* An odd count of cache lines, so that a column's pixels do not all fall into one set. */
static uint32_t pitch_for(uint32_t width)
{
    return (DIVIDE_UP(width, LINE_PIXELS) | 1) * LINE_PIXELS;
}

size_t residual_bytes(const struct cleaner *cleaner)
{
    const struct clean_parameters *layout = &cleaner->parameters;
    return (size_t)ROUND_UP(layout->height, BAND_ROWS) * layout->pitch * sizeof(float);
}

/* The image starts at row `top` of a buffer of zeros. */
static bool upload_padded(struct compute *compute, struct compute_buffer *buffer, size_t bytes,
                          const struct image *image, size_t top, struct error *error)
{
    float *padded =
        compute_reserve(compute, buffer, bytes, error) ? allocate(bytes, 1, error) : NULL;
    if (!padded)
        return false;
    const size_t pitch = pitch_for(image->width);
    plane_copy((struct plane){padded + top * pitch, pitch}, plane_of(image), image, 1);
    const bool ok = compute_upload(compute, buffer, padded, bytes, error);
    free(padded);
    return ok;
}

static bool upload_window(struct cleaner *cleaner, struct error *error)
{
    const uint8_t *window = cleaner->problem->window;
    const size_t width = cleaner->parameters.width, height = cleaner->parameters.height;
    const size_t count = window ? DIVIDE_UP(height, BAND_ROWS) * width : 1;
    uint32_t *words = allocate(count, sizeof *words, error);
    if (!words)
        return false;
    for (size_t y = 0; window && y < height; y++)
        for (size_t x = 0; x < width; x++)
            words[y / BAND_ROWS * width + x] |= (uint32_t)window[y * width + x] << y % BAND_ROWS;
    const bool ok =
        compute_upload(cleaner->compute, &cleaner->window, words, count * sizeof *words, error);
    free(words);
    return ok;
}

bool upload_images(struct cleaner *cleaner, struct error *error)
{
    const struct deconvolution *problem = cleaner->problem;
    const struct image *dirty = &problem->dirty, *psf = &problem->psf;
    cleaner->parameters = (struct clean_parameters){
        .width = dirty->width,
        .height = dirty->height,
        .pitch = pitch_for(dirty->width),
        .psf_width = psf->width,
        .psf_height = psf->height,
        .psf_pitch = pitch_for(psf->width),
        .centre_x = problem->centre.x,
        .centre_y = problem->centre.y,
        .has_window = problem->window != NULL,
        .iterations = problem->iterations,
        .gain = problem->gain,
        .threshold = problem->threshold,
        .divergence_limit = divergence_limit(problem),
    };
    struct compute *compute = cleaner->compute;
    const size_t psf_bytes =
        sizeof(float) * (psf->height + 2 * BAND_ROWS) * cleaner->parameters.psf_pitch;
    return compute_reserve(compute, &cleaner->residual, residual_bytes(cleaner), error) &&
           upload_padded(compute, &cleaner->dirty, residual_bytes(cleaner), dirty, 0, error) &&
           upload_padded(compute, &cleaner->psf, psf_bytes, psf, BAND_ROWS, error) &&
           upload_window(cleaner, error);
}

/* One thread would take longer to copy the residual out of the driver's buffer than the bus takes.
 */
static int copier_count(const struct cleaner *cleaner)
{
    const int most =
        cleaner->compute->device.is_software ? 1 : MIN(host_threads(), COPY_THREADS_MAX);
    return (int)MIN(DIVIDE_UP(residual_bytes(cleaner), COPY_THREAD_BYTES), (size_t)most);
}

void wake_copiers(const struct cleaner *cleaner)
{
#pragma omp parallel num_threads(copier_count(cleaner))
    {
#pragma omp barrier
    }
}

/* After a long run the copiers are asleep again, and wake while the bus is busy. */
bool download_residual(struct cleaner *cleaner, const struct image *residual, struct error *error)
{
    struct compute *compute = cleaner->compute;
    struct plane padded = {.pitch = cleaner->parameters.pitch};
    const double before_s = compute->transfer_s, start_s = now_s();
#pragma omp parallel num_threads(copier_count(cleaner))
    {
#pragma omp master
        padded.pixels = (float *)compute_read(compute, (struct view){&cleaner->residual, 0},
                                              residual_bytes(cleaner), error);
#pragma omp barrier
        if (padded.pixels)
            plane_copy_in_team(plane_of(residual), padded, residual);
    }
    compute->transfer_s = before_s + now_s() - start_s;
    return padded.pixels;
}

#include "kernels/clean/simd/canvas.h"

#include <stdlib.h>

#include "support/memory.h"

/* The padding must not be chosen either. */
static bool load_window(struct canvas *canvas, struct error *error)
{
    const struct deconvolution *problem = canvas->problem;
    const size_t width = problem->dirty.width, pitch = canvas->residual.pitch;
    if (!problem->window && width == pitch)
        return true;
    if (!(canvas->window = allocate_aligned(problem->dirty.height, pitch, error)))
        return false;
    for (size_t y = 0; y < problem->dirty.height; y++)
        for (size_t x = 0; x < width; x++)
            canvas->window[y * pitch + x] = !problem->window || problem->window[y * width + x];
    return true;
}

static bool load_psf(struct canvas *canvas, struct error *error)
{
    const struct image *psf = &canvas->problem->psf;
    const size_t pitch = psf->width + SEGMENT_PIXELS;
    float *pixels = allocate_aligned(pitch * psf->height + SEGMENT_PIXELS, sizeof(float), error);
    canvas->psf = (struct plane){pixels, pitch};
    if (pixels)
        plane_copy((struct plane){pixels + SEGMENT_PIXELS, pitch}, plane_of(psf), psf, 1);
    return pixels;
}

bool canvas_load(struct canvas *canvas, const struct deconvolution *problem, struct error *error)
{
    const size_t height = problem->dirty.height;
    canvas->problem = problem;
    canvas->row_segments = DIVIDE_UP(problem->dirty.width, SEGMENT_PIXELS);
    canvas->residual.pitch = canvas->row_segments * SEGMENT_PIXELS;
    return (canvas->residual.pixels =
                allocate_aligned(height * canvas->residual.pitch, sizeof(float), error)) &&
           (canvas->segment_peaks =
                allocate_aligned(height * canvas->row_segments, sizeof(int32_t), error)) &&
           (canvas->row_peaks = allocate_aligned(height, sizeof(int32_t), error)) &&
           load_psf(canvas, error) && load_window(canvas, error);
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->residual.pixels);
    free(canvas->psf.pixels);
    free(canvas->window);
    free(canvas->segment_peaks);
    free(canvas->row_peaks);
}

static size_t block_count(const struct canvas *canvas, struct share share)
{
    const size_t blocks = DIVIDE_UP(canvas->problem->dirty.height, BLOCK_ROWS);
    return (blocks + share.threads - 1 - share.thread) / share.threads;
}

struct rows {
    uint32_t top, bottom;
};

static struct rows rows_of(const struct canvas *canvas, struct share share, size_t block)
{
    const uint32_t top = (uint32_t)(share.thread + block * share.threads) * BLOCK_ROWS;
    return (struct rows){top, MIN(top + BLOCK_ROWS, canvas->problem->dirty.height)};
}

/* A pass starts and ends at the image's middle, which the PSF covers most often. */
static struct rows rows_in_turn(const struct canvas *canvas, struct share share, size_t turn)
{
    const size_t count = block_count(canvas, share);
    return rows_of(canvas, share,
                   ((share.goes_backward ? count - 1 - turn : turn) + count / 2) % count);
}

static struct segments segments_at(const struct canvas *canvas, size_t y, size_t first, size_t end)
{
    const size_t start = y * canvas->residual.pitch + first * SEGMENT_PIXELS;
    return (struct segments){end - first, canvas->residual.pixels + start,
                             .peaks = canvas->segment_peaks + y * canvas->row_segments + first,
                             .window = canvas->window ? canvas->window + start : NULL};
}

static void update_row_peak(const struct canvas *canvas, size_t y)
{
    const int32_t *peaks = canvas->segment_peaks + y * canvas->row_segments;
    int32_t peak = 0;
    for (size_t i = 0; i < canvas->row_segments; i++)
        peak = MAX(peak, peaks[i]);
    canvas->row_peaks[y] = peak;
}

void canvas_search(const struct canvas *canvas, struct share share)
{
    for (size_t turn = 0; turn < block_count(canvas, share); turn++) {
        const struct rows rows = rows_in_turn(canvas, share, turn);
        for (uint32_t y = rows.top; y < rows.bottom; y++) {
            const struct segments row = segments_at(canvas, y, 0, canvas->row_segments);
            canvas->loop(&row);
            update_row_peak(canvas, y);
        }
    }
}

void canvas_subtract(const struct canvas *canvas, struct share share, struct component taken,
                     bool searches)
{
    const struct footprint covered = footprint_at(canvas->problem, taken.at);
    const size_t first = covered.left / SEGMENT_PIXELS;
    const size_t end = DIVIDE_UP(covered.right, SEGMENT_PIXELS);
    const size_t margin = SEGMENT_PIXELS - covered.left % SEGMENT_PIXELS;
    for (size_t turn = 0; turn < block_count(canvas, share); turn++) {
        const struct rows rows = rows_in_turn(canvas, share, turn);
        for (uint32_t y = MAX(rows.top, covered.top); y < MIN(rows.bottom, covered.bottom); y++) {
            const struct point within =
                point_in_psf(canvas->problem, (struct point){covered.left, y}, taken.at);
            struct segments row = segments_at(canvas, y, first, end);
            row.psf = canvas->psf.pixels + within.y * canvas->psf.pitch + within.x + margin;
            row.flux = taken.flux;
            row.peaks = searches ? row.peaks : NULL;
            canvas->loop(&row);
            if (searches)
                update_row_peak(canvas, y);
        }
    }
}

/* The row is known to have a pixel of this magnitude that may be chosen. */
static struct peak locate(const struct canvas *canvas, uint32_t y, int32_t magnitude)
{
    const struct segments row = segments_at(canvas, y, 0, canvas->row_segments);
    uint32_t x = 0;
    while (row.peaks[x / SEGMENT_PIXELS] != magnitude)
        x += SEGMENT_PIXELS;
    while (magnitude_bits(row.pixels[x]) != magnitude || (row.window && !row.window[x]))
        x++;
    return (struct peak){{x, y}, row.pixels[x]};
}

struct peak canvas_peak(const struct canvas *canvas, struct share share)
{
    int32_t magnitude = 0;
    uint32_t row = 0;
    for (size_t block = 0; block < block_count(canvas, share); block++) {
        const struct rows rows = rows_of(canvas, share, block);
        for (uint32_t y = rows.top; y < rows.bottom; y++)
            if (canvas->row_peaks[y] > magnitude) {
                magnitude = canvas->row_peaks[y];
                row = y;
            }
    }
    return magnitude > 0 ? locate(canvas, row, magnitude) : (struct peak){0};
}

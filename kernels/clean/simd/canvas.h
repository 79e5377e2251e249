/* The images as the vector loops want them, and the work that one thread does on them.
 *
 * Rows are padded to whole segments, and a segment of zeros lies on either side of the PSF's rows,
 * so no loop has a ragged end. Each segment's peak is kept, and each row's: what the PSF misses is
 * not read again. Rows are dealt to the threads in blocks, and stay in their owner's cache. */
#pragma once

#include "kernels/clean/simd/segments.h"
#include "kernels/clean/solvers.h"

enum {
    BLOCK_ROWS = 16 /* their peaks fill a cache line */
};

struct canvas {
    const struct deconvolution *problem;
    segment_loop *loop;
    struct plane residual, psf; /* the PSF's first pixel is a segment past `psf.pixels` */
    uint8_t *window;            /* at the residual's pitch; NULL if all may be chosen */
    size_t row_segments;
    int32_t *segment_peaks, *row_peaks;
};

/* The canvas starts zeroed, and is freed even after a failure. */
bool canvas_load(struct canvas *canvas, const struct deconvolution *problem, struct error *error);
void canvas_free(struct canvas *canvas);

/* The blocks `thread`, `thread + threads` and so on. */
struct share {
    size_t thread, threads;
    bool goes_backward; /* if this alternates, a pass starts on rows that are still in the cache */
};

/* Brings all the share's peaks up to date. */
void canvas_search(const struct canvas *canvas, struct share share);

/* With `searches`, it keeps them up to date. */
void canvas_subtract(const struct canvas *canvas, struct share share, struct component taken,
                     bool searches);

struct peak canvas_peak(const struct canvas *canvas, struct share share);

/* One plain loop, which the compiler specializes and vectorizes for each instruction set. */
#include "kernels/clean/simd/segments.h"

#include "kernels/vector/common.h"
#include "support/basics.h"

enum {
    SUBTRACTS = 1,
    SEARCHES = 2,
    HAS_WINDOW = 4,
};

INLINE int32_t visit_segment(float *restrict pixels, const float *restrict psf, float flux,
                             const uint8_t *restrict window, unsigned duties)
{
    int32_t peak = 0;
    for (size_t i = 0; i < SEGMENT_PIXELS; i++) {
        if (duties & SUBTRACTS)
            pixels[i] -= flux * psf[i];
        const int32_t open = duties & HAS_WINDOW ? -(int32_t)window[i] : -1;
        const int32_t magnitude = magnitude_bits(pixels[i]) & open;
        peak = MAX(peak, magnitude);
    }
    return peak;
}

INLINE void visit_segments(struct segments row, unsigned duties)
{
    for (size_t i = 0, x = 0; i < row.count; i++, x += SEGMENT_PIXELS) {
        const int32_t peak =
            visit_segment(row.pixels + x, duties & SUBTRACTS ? row.psf + x : NULL, row.flux,
                          duties & HAS_WINDOW ? row.window + x : NULL, duties);
        if (duties & SEARCHES)
            row.peaks[i] = peak;
    }
}

INLINE void visit(const struct segments *row)
{
    if (!row->peaks)
        visit_segments(*row, SUBTRACTS);
    else if (row->psf && row->window)
        visit_segments(*row, SUBTRACTS | SEARCHES | HAS_WINDOW);
    else if (row->psf)
        visit_segments(*row, SUBTRACTS | SEARCHES);
    else if (row->window)
        visit_segments(*row, SEARCHES | HAS_WINDOW);
    else
        visit_segments(*row, SEARCHES);
}

static void visit_baseline(const struct segments *row)
{
    visit(row);
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) static void visit_avx2(const struct segments *row)
{
    visit(row);
}

__attribute__((target("avx512bw"))) static void visit_avx512bw(const struct segments *row)
{
    visit(row);
}
#endif

segment_loop *segment_loop_for(enum isa isa)
{
    static segment_loop *const loops[] = {
        [ISA_BASELINE] = visit_baseline,
#if defined(__x86_64__)
        [ISA_AVX2] = visit_avx2,
        [ISA_AVX512BW] = visit_avx512bw,
#endif
    };
    return loops[isa];
}

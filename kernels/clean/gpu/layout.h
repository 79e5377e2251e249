/* The data as the host and the kernels both see it. This is C and every dialect at once. */

/* The residual has whole bands of this many rows, and the PSF a band of zeros above it and another
 * below. The window has a word for each column of a band, and a bit in it for each row. */
#define BAND_ROWS 32u

/* Both members order as unsigned numbers, so that atomics can find a peak. */
struct candidate {
    uint magnitude; /* a float's bits, without the sign */
    uint place;     /* y << 16 | x << 1 | the sign */
};
TYPE_NAME(candidate)

#define place_x(place) (((place) >> 1) & 0x7fffu)
#define place_y(place) ((place) >> 16)
#define candidate_bits(peak) ((peak).magnitude | (peak).place << 31)

/* As a solution holds one. */
struct packed_component {
    uint x, y;
    float flux;
};
TYPE_NAME(packed_component)

struct clean_parameters {
    uint width, height, pitch;
    uint psf_width, psf_height, psf_pitch;
    uint centre_x, centre_y;
    uint has_window;
    uint iterations;
    float gain, threshold, divergence_limit;
    uint groups;
    uint parity; /* of the dispatch */
};
TYPE_NAME(clean_parameters)

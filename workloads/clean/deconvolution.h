/* Hogbom's CLEAN. The residual starts as the dirty image. Each iteration finds its peak, the first
 * pixel of the largest magnitude in the window, and subtracts
 *
 *     flux = gain * the peak's value
 *
 * times the PSF, with the PSF's centre on that pixel. Beyond its edges the PSF is 0. */
#pragma once

#include <math.h>

#include "workloads/clean/image.h"

enum {
    ITERATIONS_MAX = 10000000,
    /* One iteration can at most double a peak. One this many times the first is running away. */
    DIVERGENCE_FACTOR = 4,
};

struct deconvolution {
    struct image dirty, psf;
    float gain, threshold;
    uint32_t iterations; /* the most that may run */

    /* The functions below set these. */
    struct point centre; /* of the PSF */
    uint8_t *window;     /* 1 for each pixel that may be chosen, else 0; NULL if all may */
    float first_peak;    /* as a magnitude */
};

/* Each of these refuses an image that cannot play its part, and leaves naming it to the caller.
 * They are called in this order, the last only if there is a mask. */
bool deconvolution_prepare_psf(struct deconvolution *problem, struct error *error);
bool deconvolution_prepare_dirty(struct deconvolution *problem, struct error *error);
bool deconvolution_apply_mask(struct deconvolution *problem, const struct image *mask,
                              struct error *error);

void deconvolution_free(struct deconvolution *problem);

static inline float divergence_limit(const struct deconvolution *problem)
{
    return DIVERGENCE_FACTOR * problem->first_peak;
}

/* Whether a residual with this peak gets another iteration, if any are left. */
static inline bool peak_is_taken(const struct deconvolution *problem, float value)
{
    return fabsf(value) > problem->threshold && fabsf(value) <= divergence_limit(problem);
}

/* The pixels that the PSF covers when it is centred on a pixel. The ends lie just outside. */
struct footprint {
    uint32_t left, right, top, bottom;
};
struct footprint footprint_at(const struct deconvolution *problem, struct point at);

/* Which of the PSF's pixels falls on a pixel, when its centre is on another. What lies before an
 * edge wraps around to far beyond the other. */
static inline struct point point_in_psf(const struct deconvolution *problem, struct point at,
                                        struct point centre)
{
    return (struct point){at.x - centre.x + problem->centre.x, at.y - centre.y + problem->centre.y};
}

/* Its value, which is 0 beyond the edges. */
static inline float psf_value(const struct deconvolution *problem, struct point at,
                              struct point centre)
{
    const struct image *psf = &problem->psf;
    const struct point within = point_in_psf(problem, at, centre);
    return within.x < psf->width && within.y < psf->height ? psf->pixels[image_index(psf, within)]
                                                           : 0;
}

struct component {
    struct point at;
    float flux;
};

static inline struct component component_of(const struct deconvolution *problem, struct peak peak)
{
    return (struct component){peak.at, problem->gain * peak.value};
}

/* An answer. It has room for a component from every iteration, and the residual follows that. The
 * model is the sum of the components on each pixel. */
struct solution {
    uint32_t count;
    struct component components[];
};

size_t solution_words(const struct deconvolution *problem);

/* A view into the solution, which is as constant as that is. */
struct image solution_residual(const struct deconvolution *problem,
                               const struct solution *solution);

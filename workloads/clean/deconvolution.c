#include "workloads/clean/deconvolution.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

/* Leaves room to diverge in, so that no pixel overflows. */
static const float MAGNITUDE_MAX = 1e30F;

static bool check_range(struct peak peak, struct error *error)
{
    return fabsf(peak.value) <= MAGNITUDE_MAX ||
           fail_input(error,
                      "pixel %u, %u is %g, past the limit of %g; make it NaN to leave it out",
                      peak.at.x, peak.at.y, peak.value, MAGNITUDE_MAX);
}

bool deconvolution_prepare_psf(struct deconvolution *problem, struct error *error)
{
    const struct image *psf = &problem->psf;
    const struct peak peak = image_peak(psf, NULL);
    if (peak.value == 0)
        return fail_input(error, "the PSF has no peak: every pixel is zero or NaN");
    if (!check_range(peak, error))
        return false;
    problem->centre = peak.at;
    for (size_t i = 0; i < image_area(psf); i++)
        psf->pixels[i] = isnan(psf->pixels[i]) ? 0 : psf->pixels[i] / peak.value;
    return true;
}

static bool shut_out(struct deconvolution *problem, size_t index, struct error *error)
{
    const size_t area = image_area(&problem->dirty);
    if (!problem->window) {
        if (!(problem->window = allocate(area, 1, error)))
            return false;
        memset(problem->window, 1, area);
    }
    problem->window[index] = 0;
    return true;
}

static bool has_open_pixel(const struct deconvolution *problem)
{
    return !problem->window || memchr(problem->window, 1, image_area(&problem->dirty));
}

bool deconvolution_prepare_dirty(struct deconvolution *problem, struct error *error)
{
    const struct image *dirty = &problem->dirty;
    for (size_t i = 0; i < image_area(dirty); i++)
        if (isnan(dirty->pixels[i]) && !shut_out(problem, i, error))
            return false;
    if (!has_open_pixel(problem))
        return fail_input(error, "every pixel is NaN");
    const struct peak peak = image_peak(dirty, NULL);
    problem->first_peak = fabsf(peak.value);
    return check_range(peak, error);
}

bool deconvolution_apply_mask(struct deconvolution *problem, const struct image *mask,
                              struct error *error)
{
    const struct image *dirty = &problem->dirty;
    if (mask->width != dirty->width || mask->height != dirty->height)
        return fail_input(error, "the mask has %u x %u pixels, but the dirty image has %u x %u",
                          mask->width, mask->height, dirty->width, dirty->height);
    for (size_t i = 0; i < image_area(dirty); i++)
        if ((mask->pixels[i] == 0 || isnan(mask->pixels[i])) && !shut_out(problem, i, error))
            return false;
    problem->first_peak = fabsf(image_peak(dirty, problem->window).value);
    return has_open_pixel(problem) ||
           fail_input(error,
                      "the mask leaves no pixel to clean; those to clean are not zero in it");
}

void deconvolution_free(struct deconvolution *problem)
{
    free(problem->dirty.pixels);
    free(problem->psf.pixels);
    free(problem->window);
}

struct footprint footprint_at(const struct deconvolution *problem, struct point at)
{
    const struct point centre = problem->centre;
    return (struct footprint){
        .left = at.x - MIN(at.x, centre.x),
        .right = MIN(at.x + (problem->psf.width - centre.x), problem->dirty.width),
        .top = at.y - MIN(at.y, centre.y),
        .bottom = MIN(at.y + (problem->psf.height - centre.y), problem->dirty.height)};
}

/* A whole number of cache lines, for the sake of those who copy the residual. */
static size_t words_before_residual(const struct deconvolution *problem)
{
    const size_t bytes = sizeof(struct solution) + problem->iterations * sizeof(struct component);
    return ROUND_UP(bytes, 64) / sizeof(uint32_t);
}

size_t solution_words(const struct deconvolution *problem)
{
    return words_before_residual(problem) + image_area(&problem->dirty);
}

struct image solution_residual(const struct deconvolution *problem, const struct solution *solution)
{
    return (struct image){problem->dirty.width, problem->dirty.height,
                          (float *)solution + words_before_residual(problem)};
}

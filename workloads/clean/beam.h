/* The Gaussian with which a model is restored. */
#pragma once

#include "workloads/clean/deconvolution.h"

/* As FITS has it: full widths at half maximum, and the major axis's angle from north through east.
 */
struct beam {
    double major_deg, minor_deg, angle_deg;
};

/* The degrees east (row 0) and north (row 1) that a step along x and along y makes. */
struct pixel_scale {
    double matrix[2][2];
};

/* Fits the PSF's main lobe. */
bool beam_fit(const struct deconvolution *problem, const struct pixel_scale *scale,
              struct beam *beam, struct error *error);

/* Adds the beam to the image at each pixel of the model, with that pixel's value at its peak. */
bool beam_restore(const struct image *image, const struct image *model, struct beam beam,
                  const struct pixel_scale *scale, struct error *error);

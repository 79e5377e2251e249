/* A made-up observation: point sources all over the field, and noise, seen in a snapshot by an
 * array with three arms. The PSF is as large as the image, and its sidelobes do not die away. A
 * seed gives the same bytes on every machine, and the same array and the same sky at every size. */
#pragma once

#include "workloads/clean/image.h"

/* The caller frees both images, even after a failure. */
bool generate_observation(uint64_t side, uint64_t seed, struct image *dirty, struct image *psf,
                          struct error *error);

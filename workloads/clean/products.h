/* The images that a deconvolution leaves for an astronomer, under the dirty image's header. */
#pragma once

#include "workloads/clean/workload.h"

enum product {
    PRODUCT_MODEL,
    PRODUCT_RESIDUAL,
    PRODUCT_RESTORED,
    PRODUCT_COUNT
};

/* "model.fits" */
extern const char *const product_names[PRODUCT_COUNT];

struct products {
    const struct observation *observation;
    const struct solution *solution;
    struct image images[PRODUCT_COUNT];
    struct beam beam;
    const char *beam_origin; /* "fitted to the PSF" */
};

/* They borrow from both arguments, and are freed even after a failure. */
bool products_make(struct products *products, const struct observation *observation,
                   const struct solution *solution, struct error *error);
void products_free(struct products *products);

bool product_save(const struct products *products, enum product product, const char *path,
                  struct error *error);

/* One line, in seconds of arc, or in pixels if the image has no scale. */
void products_print_beam(const struct products *products, FILE *out);

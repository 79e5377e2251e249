#include "workloads/clean/products.h"

#include <stdlib.h>
#include <string.h>

#include "support/save.h"

const char *const product_names[PRODUCT_COUNT] = {"model.fits", "residual.fits", "restored.fits"};

/* A beam in degrees is of no use without the size of a pixel. */
static bool choose_beam(struct products *products, const struct pixel_scale *scale,
                        struct error *error)
{
    const struct observation *observation = products->observation;
    const struct fits_header *dirty = &observation->dirty_header, *psf = &observation->psf_header;
    if (!dirty->has_scale || (!dirty->has_beam && !psf->has_beam)) {
        products->beam_origin = "fitted to the PSF";
        return beam_fit(&observation->problem, scale, &products->beam, error);
    }
    products->beam = dirty->has_beam ? dirty->beam : psf->beam;
    products->beam_origin =
        dirty->has_beam ? "from the dirty image's header" : "from the PSF's header";
    return true;
}

bool products_make(struct products *products, const struct observation *observation,
                   const struct solution *solution, struct error *error)
{
    const struct image residual = solution_residual(&observation->problem, solution);
    *products = (struct products){observation, solution, .images[PRODUCT_RESIDUAL] = residual};
    struct image *model = &products->images[PRODUCT_MODEL];
    struct image *restored = &products->images[PRODUCT_RESTORED];
    if (!image_create(model, residual.width, residual.height, error) ||
        !image_create(restored, residual.width, residual.height, error))
        return false;
    for (uint32_t i = 0; i < solution->count; i++)
        model->pixels[image_index(model, solution->components[i].at)] +=
            solution->components[i].flux;
    memcpy(restored->pixels, residual.pixels, image_area(&residual) * sizeof(float));
    const struct pixel_scale *scale = &observation->dirty_header.scale;
    return choose_beam(products, scale, error) &&
           beam_restore(restored, model, products->beam, scale, error);
}

void products_free(struct products *products)
{
    free(products->images[PRODUCT_MODEL].pixels);
    free(products->images[PRODUCT_RESTORED].pixels);
}

/* A model's values are whole fluxes, so JY/BEAM becomes JY/PIXEL. Gives the count of cards. */
static size_t add_model_unit(struct fits_card *cards, const char *unit)
{
    const char *beam = strcasestr(unit, "beam");
    if (!beam || strchr(unit, '\''))
        return 0;
    char changed[FITS_CARD_BYTES - 12];
    SET_TEXT(changed, "%.*s%s%s", (int)(beam - unit), unit, beam[1] == 'E' ? "PIXEL" : "pixel",
             beam + strlen("beam"));
    cards[0] = fits_text_card("BUNIT", changed, NULL);
    return 1;
}

static size_t add_beam(struct fits_card *cards, const struct products *products)
{
    cards[0] = fits_number_card("BMAJ", products->beam.major_deg, products->beam_origin);
    cards[1] = fits_number_card("BMIN", products->beam.minor_deg, NULL);
    cards[2] = fits_number_card("BPA", products->beam.angle_deg, NULL);
    return 3;
}

struct wanted {
    const struct products *products;
    enum product product;
};

static bool print_product(FILE *out, const void *context, struct error *error)
{
    (void)error;
    const struct wanted *wanted = context;
    const struct products *products = wanted->products;
    const struct observation *observation = products->observation;
    struct fits_card more[5] = {{""}};
    const size_t count = wanted->product == PRODUCT_MODEL
                             ? add_model_unit(more, observation->dirty_header.unit)
                             : add_beam(more, products);
    char history[FITS_CARD_BYTES];
    SET_TEXT(history, "swbench clean: %u iterations, gain %g, threshold %g",
             products->solution->count, observation->problem.gain, observation->problem.threshold);
    more[count] = fits_history_card(history);
    fits_print(out, &products->images[wanted->product], &observation->dirty_header, more);
    return true;
}

bool product_save(const struct products *products, enum product product, const char *path,
                  struct error *error)
{
    return save(path, (struct content){print_product, &(struct wanted){products, product}}, error);
}

void products_print_beam(const struct products *products, FILE *out)
{
    const bool has_scale = products->observation->dirty_header.has_scale;
    const double factor = has_scale ? 3600 : 1;
    fprintf(out, "Restoring beam: %.4g x %.4g %s at %.1f degrees, %s\n",
            factor * products->beam.major_deg, factor * products->beam.minor_deg,
            has_scale ? "arcsec" : "pixels", products->beam.angle_deg, products->beam_origin);
}

/* Images as FITS files. */
#pragma once

#include <stdio.h>

#include "workloads/clean/beam.h"

enum {
    FITS_AXES_MAX = 4,
    FITS_BLOCK_BYTES = 2880,
    FITS_CARD_BYTES = 80,
};

struct fits_card {
    char text[FITS_CARD_BYTES + 1];
};

/* What a file says beyond its pixels. */
struct fits_header {
    int axis_count;
    struct fits_card *cards; /* all but those about how the pixels are stored; for free() */
    size_t card_count;

    char unit[FITS_CARD_BYTES];
    bool has_scale; /* without one, a pixel counts as a degree */
    struct pixel_scale scale;
    bool has_beam;
    struct beam beam;
};

/* Reads one plane, in any BITPIX, plain or gzip, from the primary array or else from the first
 * extension. Blank pixels become NaN. The path is only a path, and "-" is standard input. Both
 * structs start zeroed, and the caller frees them even after a failure. Messages leave it to the
 * caller to name the file. It loads CFITSIO. */
bool fits_load(const char *path, struct image *image, struct fits_header *header,
               struct error *error);

struct fits_card fits_text_card(const char *key, const char *text, const char *comment);
struct fits_card fits_number_card(const char *key, double number, const char *comment);
struct fits_card fits_history_card(const char *text);

/* Writes single precision under the header's axes and cards, and then `more`, which ends with an
 * empty card. One of those takes the place of any with its key, except for HISTORY. The caller
 * checks the stream for errors. */
void fits_print(FILE *out, const struct image *image, const struct fits_header *header,
                const struct fits_card *more);

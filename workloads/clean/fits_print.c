/* Not through CFITSIO, whose versions word a header differently: generated files must have the same
 * bytes on every machine, with the library or without it. */
#include <endian.h>
#include <string.h>

#include "support/basics.h"
#include "workloads/clean/fits.h"

enum {
    KEY_BYTES = 8
};

static struct fits_card valued_card(const char *key, const char *value, const char *comment)
{
    struct fits_card card;
    SET_TEXT(card.text, "%-8s= %20s%s%s", key, value, comment ? " / " : "", or_empty(comment));
    return card;
}

struct fits_card fits_text_card(const char *key, const char *text, const char *comment)
{
    char quoted[FITS_CARD_BYTES], value[FITS_CARD_BYTES];
    SET_TEXT(quoted, "'%-8s'", text);
    SET_TEXT(value, "%-20s", quoted);
    return valued_card(key, value, comment);
}

struct fits_card fits_number_card(const char *key, double number, const char *comment)
{
    char value[FITS_CARD_BYTES];
    SET_TEXT(value, "%.12E", number);
    return valued_card(key, value, comment);
}

struct fits_card fits_history_card(const char *text)
{
    struct fits_card card;
    SET_TEXT(card.text, "HISTORY %s", text);
    return card;
}

static struct fits_card whole_card(const char *key, long number)
{
    char value[FITS_CARD_BYTES];
    SET_TEXT(value, "%ld", number);
    return valued_card(key, value, NULL);
}

static bool is_replaced(const struct fits_card *card, const struct fits_card *more)
{
    for (; more->text[0]; more++)
        if (strncmp(card->text, more->text, KEY_BYTES) == 0)
            return strncmp(card->text, "HISTORY ", KEY_BYTES) != 0;
    return false;
}

/* Gives the bytes that it wrote. */
static size_t print_card(FILE *out, struct fits_card card)
{
    fprintf(out, "%-*s", FITS_CARD_BYTES, card.text);
    return FITS_CARD_BYTES;
}

static void fill_block(FILE *out, size_t bytes, char filler)
{
    for (; bytes % FITS_BLOCK_BYTES != 0; bytes++)
        fputc(filler, out);
}

static void print_header(FILE *out, const struct image *image, const struct fits_header *header,
                         const struct fits_card *more)
{
    static const char *const axis_keys[FITS_AXES_MAX] = {"NAXIS1", "NAXIS2", "NAXIS3", "NAXIS4"};
    const long lengths[FITS_AXES_MAX] = {image->width, image->height, 1, 1};
    size_t bytes = print_card(out, valued_card("SIMPLE", "T", NULL));
    bytes += print_card(out, whole_card("BITPIX", -32));
    bytes += print_card(out, whole_card("NAXIS", header->axis_count));
    for (int axis = 0; axis < MIN(header->axis_count, FITS_AXES_MAX); axis++)
        bytes += print_card(out, whole_card(axis_keys[axis], lengths[axis]));
    for (size_t i = 0; i < header->card_count; i++)
        if (!is_replaced(&header->cards[i], more))
            bytes += print_card(out, header->cards[i]);
    for (; more->text[0]; more++)
        bytes += print_card(out, *more);
    bytes += print_card(out, (struct fits_card){"END"});
    fill_block(out, bytes, ' ');
}

void fits_print(FILE *out, const struct image *image, const struct fits_header *header,
                const struct fits_card *more)
{
    print_header(out, image, header, more);
    uint32_t block[FITS_BLOCK_BYTES / sizeof(uint32_t)];
    for (size_t done = 0; done < image_area(image); done += COUNT_OF(block)) {
        memset(block, 0, sizeof block);
        memcpy(block, image->pixels + done,
               MIN(image_area(image) - done, COUNT_OF(block)) * sizeof(float));
        for (size_t i = 0; i < COUNT_OF(block); i++)
            block[i] = htobe32(block[i]);
        fwrite(block, sizeof block, 1, out);
    }
}

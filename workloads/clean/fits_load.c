/* CFITSIO is given bytes and never a name, so its syntax for filters, pipes and URLs stays unused.
 */
#include "workloads/clean/fits.h"

#if WITH_CFITSIO

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/source.h"
#include "workloads/clean/cfitsio.h"

enum {
    HEADERS_BYTES_MAX = 2048 * FITS_BLOCK_BYTES,
    PIECE_BYTES = 1 << 16,
};

struct reader {
    struct source *source;
    char *bytes; /* the start of the file */
    size_t size, capacity;

    fitsfile *file;
    int bitpix, axis_count;
    LONGLONG lengths[FITS_AXES_MAX];
    LONGLONG data_start;
};

/* Stops at the end of the file, if that comes first. */
static bool read_up_to(struct reader *reader, size_t size, struct error *error)
{
    for (size_t count = 1; count > 0 && reader->size < size; reader->size += count)
        if (!reserve(&reader->bytes, &reader->capacity, reader->size + PIECE_BYTES, 1, error) ||
            !source_read(reader->source, reader->bytes + reader->size, PIECE_BYTES, &count, error))
            return false;
    return true;
}

/* gzip's checksum is at the very end. */
static bool skip_the_rest(struct reader *reader, struct error *error)
{
    char piece[PIECE_BYTES];
    for (size_t count = 1; count > 0;)
        if (!source_read(reader->source, piece, sizeof piece, &count, error))
            return false;
    return true;
}

static bool has_text_at(const struct reader *reader, size_t offset, const char *text)
{
    return offset + strlen(text) <= reader->size &&
           memcmp(reader->bytes + offset, text, strlen(text)) == 0;
}

static void close_file(struct reader *reader)
{
    int status = 0;
    if (reader->file)
        CFITSIO(fits_close_file)(reader->file, &status);
    reader->file = NULL;
}

static bool describe_part(struct reader *reader, int status, struct error *error)
{
    CFITSIO(fits_get_img_paramll)
    (reader->file, FITS_AXES_MAX, &reader->bitpix, &reader->axis_count, reader->lengths, &status);
    if (status == 0)
        CFITSIO(fits_get_hduaddrll)(reader->file, NULL, &reader->data_start, NULL, &status);
    if (status == END_OF_FILE || status == READ_ERROR || status == NO_END)
        return fail_input(error, "the file is cut short, or its header has no end");
    return cfitsio_check(status, "header", error);
}

static bool refuse_axes(long count, struct error *error)
{
    return fail_input(error, "NAXIS is %ld; an image has 2 to %d axes", count, FITS_AXES_MAX);
}

/* CFITSIO 4.2 overruns a table if there are more than 99, so this card, a header's third, is judged
 * before the library sees it. */
static bool check_few_axes(const struct reader *reader, size_t header_start, struct error *error)
{
    const size_t start = header_start + (size_t)2 * FITS_CARD_BYTES;
    struct fits_card card = {""};
    if (start + FITS_CARD_BYTES <= reader->size)
        memcpy(card.text, reader->bytes + start, FITS_CARD_BYTES);
    const char *equals = strchr(card.text, '=');
    const long count = equals ? strtol(equals + 1, NULL, 10) : 0;
    return count <= FITS_AXES_MAX || refuse_axes(count, error);
}

/* Opens the bytes that have been read, at the image. They must then stay where they are. */
static bool open_image(struct reader *reader, struct error *error)
{
    int status = 0;
    if (!check_few_axes(reader, 0, error))
        return false;
    CFITSIO(fits_open_memfile)
    (&reader->file, "image", READONLY, (void **)&reader->bytes, &reader->size, 0, NULL, &status);
    if (!describe_part(reader, status, error))
        return false;
    if (reader->axis_count > 0)
        return true;
    if (!has_text_at(reader, (size_t)reader->data_start, "XTENSION= 'IMAGE"))
        return fail_input(error, "neither the primary array nor the first extension is an image; "
                                 "if it is tile-compressed, unpack it with funpack");
    if (!check_few_axes(reader, (size_t)reader->data_start, error))
        return false;
    CFITSIO(fits_movrel_hdu)(reader->file, 1, NULL, &status);
    return describe_part(reader, status, error);
}

static bool check_shape(const struct reader *reader, struct error *error)
{
    if (reader->axis_count < 2 || reader->axis_count > FITS_AXES_MAX)
        return refuse_axes(reader->axis_count, error);
    for (int axis = 2; axis < reader->axis_count; axis++)
        if (reader->lengths[axis] != 1)
            return fail_input(error,
                              "a cube of %lld planes along axis %d; give one plane at a time",
                              reader->lengths[axis], axis + 1);
    return image_check_size((uint64_t)reader->lengths[0], (uint64_t)reader->lengths[1], error);
}

/* Some writers leave out the last block's padding, and CFITSIO reads only whole blocks. */
static bool read_data(struct reader *reader, struct error *error)
{
    const size_t end = (size_t)(reader->data_start + reader->lengths[0] * reader->lengths[1] *
                                                         (abs(reader->bitpix) / 8));
    const size_t padded = ROUND_UP(end, FITS_BLOCK_BYTES);
    if (!read_up_to(reader, end, error))
        return false;
    if (reader->size < end)
        return fail_input(error,
                          "the file is cut short: it has %zu bytes, and its header needs %zu",
                          reader->size, end);
    if (!skip_the_rest(reader, error) ||
        !reserve(&reader->bytes, &reader->capacity, padded, 1, error))
        return false;
    memset(reader->bytes + end, 0, padded - end);
    reader->size = padded;
    return true;
}

/* Asked to look for blanks among floats, CFITSIO would also change infinite and tiny values. */
static bool convert_pixels(const struct reader *reader, struct image *image, struct error *error)
{
    if (!image_create(image, (uint64_t)reader->lengths[0], (uint64_t)reader->lengths[1], error))
        return false;
    int status = 0, has_blanks;
    CFITSIO(fits_read_img_flt)
    (reader->file, 1, 1, (LONGLONG)image_area(image), reader->bitpix > 0 ? NAN : 0, image->pixels,
     &has_blanks, &status);
    return cfitsio_check(status, "pixels", error);
}

/* The headers are judged before the rest is read, so that a huge cube is refused at once. */
static bool read_file(struct reader *reader, struct image *image, struct fits_header *header,
                      struct error *error)
{
    if (!read_up_to(reader, HEADERS_BYTES_MAX, error))
        return false;
    if (!has_text_at(reader, 0, "SIMPLE  ="))
        return fail_input(error, reader->size ? "not a FITS file" : "the file is empty");
    if (!open_image(reader, error) || !check_shape(reader, error) ||
        !fits_header_read(reader->file, header, error))
        return false;
    header->axis_count = reader->axis_count;
    close_file(reader);
    return read_data(reader, error) && open_image(reader, error) &&
           convert_pixels(reader, image, error);
}

bool fits_load(const char *path, struct image *image, struct fits_header *header,
               struct error *error)
{
    if (!dynamic_load("CFITSIO", CFITSIO_LIBRARY, "ffomem", error))
        return false;
    struct reader reader = {.source = source_open(path, error)};
    const bool ok = reader.source && read_file(&reader, image, header, error);
    close_file(&reader);
    source_close(reader.source);
    free(reader.bytes);
    return ok;
}

#else

bool fits_load(const char *path, struct image *image, struct fits_header *header,
               struct error *error)
{
    (void)path, (void)image, (void)header;
    return fail_unsupported(error, "built without CFITSIO (libcfitsio-dev), which reads FITS");
}

#endif

/* The cards that a product inherits, and what restoring needs of them. */
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "workloads/clean/cfitsio.h"

/* No real pixel or beam lies outside these, and within them the arithmetic is safe. */
static const double SMALLEST_DEG = 1e-30, LARGEST_DEG = 1e30, ELONGATION_MAX = 1e4;

/* `otherwise` if the key is missing, or no number. */
static double number_of(fitsfile *file, const char *key, double otherwise)
{
    int status = 0;
    double number;
    CFITSIO(fits_read_key_dbl)(file, key, &number, NULL, &status);
    return status == 0 && isfinite(number) ? number : otherwise;
}

struct value {
    char text[FLEN_VALUE];
};

static struct value text_of(fitsfile *file, const char *key)
{
    int status = 0;
    struct value value;
    CFITSIO(fits_read_key_str)(file, key, value.text, NULL, &status);
    return status == 0 ? value : (struct value){""};
}

static double degrees_per_unit(const char *unit)
{
    static const struct {
        const char *name;
        double degrees;
    } units[] = {
        {"arcmin", 1 / 60.0}, {"arcsec", 1 / 3600.0}, {"mas", 1 / 3.6e6}, {"rad", 180 / M_PI}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(unit, units[i].name) == 0)
            return units[i].degrees;
    return 1;
}

/* Reads such as PC1_2 into the matrix, where they are there; and tells whether any was. */
static bool read_matrix(fitsfile *file, const char *name, double matrix[2][2])
{
    bool is_there = false;
    for (int i = 0; i < 4; i++) {
        char key[FLEN_KEYWORD];
        SET_TEXT(key, "%s%d_%d", name, i / 2 + 1, i % 2 + 1);
        is_there |= !isnan(number_of(file, key, NAN));
        matrix[i / 2][i % 2] = number_of(file, key, matrix[i / 2][i % 2]);
    }
    return is_there;
}

/* The standard has three ways to say it: CD, CDELT with PC, and CDELT with CROTA2. */
static struct pixel_scale steps_in_own_units(fitsfile *file)
{
    struct pixel_scale steps = {0};
    if (read_matrix(file, "CD", steps.matrix))
        return steps;
    const double x = number_of(file, "CDELT1", 0), y = number_of(file, "CDELT2", 0);
    double turn[2][2] = {{1, 0}, {0, 1}};
    if (read_matrix(file, "PC", turn))
        return (struct pixel_scale){
            {{x * turn[0][0], x * turn[0][1]}, {y * turn[1][0], y * turn[1][1]}}};
    const double angle = number_of(file, "CROTA2", 0) * M_PI / 180;
    return (struct pixel_scale){
        {{x * cos(angle), -y * sin(angle)}, {x * sin(angle), y * cos(angle)}}};
}

static bool is_a_real_shape(double length_deg, double width_deg)
{
    return length_deg > SMALLEST_DEG && length_deg < LARGEST_DEG &&
           width_deg > length_deg / ELONGATION_MAX && width_deg < length_deg * ELONGATION_MAX;
}

static void read_scale(fitsfile *file, struct fits_header *header)
{
    const struct pixel_scale steps = steps_in_own_units(file);
    const struct value first = text_of(file, "CTYPE1");
    const bool north_is_first = strncmp(first.text, "DEC", 3) == 0 || strstr(first.text, "LAT");
    double(*m)[2] = header->scale.matrix;
    for (int axis = 0; axis < 2; axis++) {
        const double degrees = degrees_per_unit(text_of(file, axis ? "CUNIT2" : "CUNIT1").text);
        m[axis ^ north_is_first][0] = degrees * steps.matrix[axis][0];
        m[axis ^ north_is_first][1] = degrees * steps.matrix[axis][1];
    }
    const double length_deg = fmax(hypot(m[0][0], m[1][0]), hypot(m[0][1], m[1][1]));
    header->has_scale =
        is_a_real_shape(length_deg, fabs(m[0][0] * m[1][1] - m[0][1] * m[1][0]) / length_deg);
    if (!header->has_scale)
        header->scale = (struct pixel_scale){{{1, 0}, {0, 1}}};
}

/* Imagers that know no beam write one of 0. */
static void read_beam(fitsfile *file, struct fits_header *header)
{
    const double major_deg = number_of(file, "BMAJ", 0);
    header->beam =
        (struct beam){major_deg, number_of(file, "BMIN", major_deg), number_of(file, "BPA", 0)};
    header->has_beam = is_a_real_shape(major_deg, header->beam.minor_deg);
}

/* Whether the card would still be true of other pixels, in a primary array. */
static bool is_inherited(char *text)
{
    const int kind = CFITSIO(fits_get_keyclass)(text);
    return kind != TYP_STRUC_KEY && kind != TYP_CMPRS_KEY && kind != TYP_SCAL_KEY &&
           kind != TYP_NULL_KEY && kind != TYP_RANG_KEY && kind != TYP_HDUID_KEY &&
           kind != TYP_CKSUM_KEY && strncmp(text, "INHERIT ", strlen("INHERIT ")) != 0;
}

static bool read_cards(fitsfile *file, struct fits_header *header, struct error *error)
{
    const bool has_equinox = !isnan(number_of(file, "EQUINOX", NAN));
    int status = 0, count = 0;
    CFITSIO(fits_get_hdrspace)(file, &count, NULL, &status);
    if (!(header->cards = allocate((size_t)MAX(count, 0), sizeof *header->cards, error)))
        return false;
    for (int number = 1; number <= count && status == 0; number++) {
        char *text = header->cards[header->card_count].text;
        CFITSIO(fits_read_record)(file, number, text, &status);
        for (char *letter = text; *letter; letter++)
            if (*letter < ' ' || *letter > '~') /* which the standard forbids */
                *letter = ' ';
        const bool is_epoch = strncmp(text, "EPOCH   ", strlen("EPOCH   ")) == 0;
        if (is_epoch) /* the retired name, which AIPS still writes */
            memcpy(text, "EQUINOX", strlen("EQUINOX"));
        header->card_count += is_inherited(text) && !(is_epoch && has_equinox);
    }
    return cfitsio_check(status, "header", error);
}

bool fits_header_read(fitsfile *file, struct fits_header *header, struct error *error)
{
    SET_TEXT(header->unit, "%s", text_of(file, "BUNIT").text);
    read_scale(file, header);
    read_beam(file, header);
    return read_cards(file, header, error);
}

/* Seeded properties of the FITS reader. tests/e2e/clean.bats holds it against another library. */
#include <stdlib.h>
#include <string.h>

#include "support/random.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/clean/fits.h"

struct file {
    char *bytes;
    size_t size;
};

static struct image random_image(struct random *random)
{
    struct image image;
    struct error error;
    assert_ok(
        image_create(&image, 1 + random_below(random, 50), 1 + random_below(random, 50), &error),
        error);
    for (size_t i = 0; i < image_area(&image); i++) /* any bits: NaN, infinite and tiny ones too */
        memcpy(&image.pixels[i], &(uint32_t){(uint32_t)random_next(random)}, sizeof(float));
    return image;
}

static struct file printed(const struct image *image, const struct fits_header *header,
                           const struct fits_card *more)
{
    struct file file;
    FILE *out = open_memstream(&file.bytes, &file.size);
    fits_print(out, image, header, more);
    fclose(out);
    assert_int_equal(file.size % FITS_BLOCK_BYTES, 0);
    return file;
}

/* Whether the file is taken. If so, and `expected` is not NULL, it must hold just that. */
static bool is_read(struct file file, const struct image *expected, struct error *error)
{
    struct image image = {0};
    struct fits_header header = {0};
    const bool ok = fits_load(scratch_file(file.bytes, file.size), &image, &header, error);
    if (!ok)
        assert_int_equal(error->kind, ERROR_INPUT);
    if (ok && expected) {
        assert_int_equal(image.width, expected->width);
        assert_int_equal(image.height, expected->height);
        assert_memory_equal(image.pixels, expected->pixels, image_area(&image) * sizeof(float));
    }
    free(image.pixels);
    free(header.cards);
    return ok;
}

static void what_is_printed_is_read_until_a_pixel_is_cut_off(void **state)
{
    (void)state;
    struct random random = {1};
    for (int round = 0; round < 60; round++) {
        const struct image image = random_image(&random);
        const struct file whole = printed(
            &image, &(struct fits_header){.axis_count = 2 + round % 3}, &(struct fits_card){""});
        const size_t end = FITS_BLOCK_BYTES + image_area(&image) * sizeof(float);
        struct error error;
        assert_ok(is_read(whole, &image, &error), error);
        assert_ok(is_read((struct file){whole.bytes, end}, &image, &error), error);
        const size_t cut = round % 2 ? end - 1 : 9 + random_below(&random, (uint32_t)end - 9);
        assert_false(is_read((struct file){whole.bytes, cut}, NULL, &error));
        assert_non_null(strstr(error.message, "cut short"));
        free(whole.bytes);
        free(image.pixels);
    }
}

static void a_damaged_header_is_read_or_refused(void **state)
{
    (void)state;
    struct random random = {2};
    const struct fits_card cards[] = {fits_number_card("CDELT1", -0.1, NULL),
                                      fits_number_card("CDELT2", 0.1, NULL),
                                      fits_text_card("BUNIT", "JY/BEAM", "a comment"),
                                      {""}};
    int refusals = 0;
    for (int round = 0; round < 400; round++) {
        const struct image image = random_image(&random);
        const struct file file = printed(&image, &(struct fits_header){.axis_count = 3}, cards);
        for (int i = 0; i < 3; i++)
            file.bytes[random_below(&random, 10) * FITS_CARD_BYTES + random_below(&random, 31)] =
                "0123456789-'=. E\0\xff"[random_below(&random, 18)];
        struct error error;
        refusals += !is_read(file, NULL, &error);
        free(file.bytes);
        free(image.pixels);
    }
    assert_in_range(refusals, 100, 399);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_printed_is_read_until_a_pixel_is_cut_off),
        cmocka_unit_test(a_damaged_header_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

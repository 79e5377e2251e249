#include "workloads/clean/fits.h"
#include "tests/fuzz/fuzz.h"

/* Whatever beam and scale a header has, restoring with them stays inside the image. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct deconvolution problem = {0};
    struct fits_header header = {0};
    struct error error;
    if (fits_load(file_of(bytes, size), &problem.psf, &header, &error) &&
        deconvolution_prepare_psf(&problem, &error)) {
        require(problem.psf.pixels[image_index(&problem.psf, problem.centre)] == 1);
        for (size_t i = 0; i < header.card_count; i++)
            require(strlen(header.cards[i].text) <= FITS_CARD_BYTES);
        require(header.has_beam || beam_fit(&problem, &header.scale, &header.beam, &error));
        require(header.beam.major_deg > 0 && header.beam.minor_deg > 0);
        require(image_create(&problem.dirty, problem.psf.width, problem.psf.height, &error));
        problem.dirty.pixels[0] = 1;
        require(beam_restore(&problem.psf, &problem.dirty, header.beam, &header.scale, &error));
    } else {
        require(error.kind == ERROR_INPUT);
    }
    deconvolution_free(&problem);
    free(header.cards);
    return 0;
}

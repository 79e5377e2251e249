/* What the two halves of the FITS reader share. */
#pragma once

#include <fitsio.h>

#include "support/dynamic.h"
#include "workloads/clean/fits.h"

/* The library's long names are macros, which this step turns into the names of its functions. */
#define CFITSIO(name) DYNAMIC(name)

/* Passes a status of 0, and words any other. */
static inline bool cfitsio_check(int status, const char *what, struct error *error)
{
    char text[FLEN_STATUS];
    CFITSIO(fits_get_errstatus)(status, text);
    return status == 0 || fail_input(error, "cannot read the %s: %s", what, text);
}

/* fits_header.c. Fills in all but the count of axes, from the current part of the file. */
bool fits_header_read(fitsfile *file, struct fits_header *header, struct error *error);

/* Hogbom's CLEAN as a workload. An input's data is a `struct observation`, it has one task, and the
 * answer is a `struct solution`. */
#pragma once

#include "workloads/clean/fits.h"
#include "workloads/workload.h"

extern const struct workload clean_workload;

struct observation {
    struct deconvolution problem;
    struct fits_header dirty_header, psf_header; /* zeroed if the images were generated */
    bool is_view;                                /* it borrows all that from another */
};

static inline const struct deconvolution *deconvolution_of(const struct input *input)
{
    return &((const struct observation *)input->data)->problem;
}

/* verify.c */
bool clean_verify(struct audit *audit, struct error *error);

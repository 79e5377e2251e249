/* Inside the GPU solver. */
#pragma once

#include <sys/types.h>

#include "backends/gpu/compute.h"
#include "kernels/clean/solvers.h"

#define TYPE_NAME(name)
#include "kernels/clean/gpu/layout.h"

_Static_assert(sizeof(struct packed_component) == sizeof(struct component), "they are copied");
_Static_assert(IMAGE_SIDE_MAX <= 1 << 15, "a candidate's place has 15 bits for x");

struct shape {
    uint32_t work_group, groups;
    uint32_t rows; /* 0 for the naive kernel */
};

struct cleaner {
    struct compute *compute;
    const struct deconvolution *problem;
    struct clean_parameters parameters;
    struct compute_buffer dirty, psf, window, residual; /* as layout.h says */
    struct compute_buffer tile_peaks, group_peaks, progress, components;

    struct shape shape; /* of the recordings; zeroed if there are none */
    struct recording restart, iterations;
    size_t footprint; /* the mean of the last run */
};

/* images.c */
bool upload_images(struct cleaner *cleaner, struct error *error);
size_t residual_bytes(const struct cleaner *cleaner);
bool download_residual(struct cleaner *cleaner, const struct image *residual, struct error *error);
/* Starts the threads that help with that, which takes longer than a small image's whole download.
 */
void wake_copiers(const struct cleaner *cleaner);

/* A kernel's host code. */
struct method {
    /* Fills in the zeros of a shape, or refuses it, and builds its programs. */
    bool (*choose_shape)(struct cleaner *cleaner, struct shape *shape, struct error *error);
    /* Adds to `iterations` for the cleaner's shape, and reserves what only that needs. */
    bool (*record)(struct cleaner *cleaner, struct error *error);
    /* Writes the components, and adds to the time on the device's clock. */
    bool (*iterate)(struct cleaner *cleaner, struct solution *solution, double *device_s,
                    struct error *error);
};
extern const struct method fused_method, naive_method;

/* shape.c, for both of those. */

/* Builds with the shape's work-group, or else with the usual one or less, and writes that back. */
const struct compute_program *build_for_shape(struct compute *compute, struct program_spec spec,
                                              struct shape *shape, struct error *error);

/* Settles the count of work-groups, which share some pieces of work. A piece takes an invocation
 * `loop_turns`. The default fills the device, if there are pieces enough. */
bool choose_groups(const struct device_info *device, struct shape *shape, uint32_t pieces,
                   uint32_t loop_turns, struct error *error);

/* ceiling.c */
bool measure_stream(void *cleaner, double *rate, struct error *error);

/* How a kernel is laid over a device: work-group size, lanes in a group, and rows in a lane. */
#pragma once

#include "kernels/smith_waterman/gpu/kernels.h"

struct shape {
    const struct gpu_kernel *kernel;
    uint32_t work_group, lanes, rows;
    bool shuffles;   /* lanes talk by sub-group shuffles, not through local memory */
    uint32_t cohort; /* invocations that must loop together: a sub-group, or the work-group */
};

struct shape_request {
    const struct gpu_kernel *kernel;
    uint32_t work_group, lanes, rows; /* 0: choose */
    bool may_shuffle;
    size_t query_length;
    uint32_t letters; /* in the profile */
};

/* ERROR_UNSUPPORTED names the limit that the request breaks. */
bool shape_choose(const struct device_info *device, const struct shape_request *request,
                  struct shape *shape, struct error *error);

/* The caller fills in the query's length and the letters. */
struct shape_request shape_for_rescoring(const struct device_info *device);

uint32_t shape_passes(const struct shape *shape, size_t query_length);

/* The 16-byte profile entries that one lane needs for one letter. */
uint32_t shape_entries(const struct shape *shape);

bool shapes_equal(const struct shape *a, const struct shape *b);

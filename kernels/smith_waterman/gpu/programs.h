/* The programs of this folder, as the compute interface is asked for them. */
#pragma once

#include "kernels/smith_waterman/gpu/shape.h"

enum {
    SEARCH_BUFFERS = 7
};

/* Only a `segmented` search can take a job through several dispatches; it is a little slower. */
struct program_spec search_program(const struct shape *shape, uint32_t letters,
                                   const struct scoring *scoring, bool segmented);
struct program_spec ceiling_program(const struct shape *shape, const struct scoring *scoring);

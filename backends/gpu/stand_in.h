/* The adapter of a device that is only described: it composes programs, and runs nothing. */
#pragma once

#include "backends/gpu/adapter.h"

#define STAND_IN_ADAPTER(compose, build)                                                           \
    {                                                                                              \
        stand_in_create_buffer, stand_in_free, stand_in_write, stand_in_read, compose, build,      \
            stand_in_free, stand_in_prepare, stand_in_free, stand_in_submit, stand_in_wait,        \
            stand_in_close, .builds_in_parallel = false                                            \
    }

void *stand_in_create_buffer(struct compute *compute, size_t bytes, struct error *error);
void stand_in_free(struct compute *compute, void *handle);
bool stand_in_write(struct compute *compute, struct view to, const void *data, size_t bytes,
                    struct error *error);
const void *stand_in_read(struct compute *compute, struct view from, size_t bytes,
                          struct error *error);
bool stand_in_build(struct compute *compute, struct compute_program *program, struct error *error);
bool stand_in_prepare(struct compute *compute, struct recording *recording, struct error *error);
bool stand_in_submit(struct compute *compute, const struct recording *recording,
                     struct error *error);
bool stand_in_wait(struct compute *compute, double *device_s, struct error *error);
void stand_in_close(struct compute *compute);

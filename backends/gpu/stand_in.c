#include "backends/gpu/stand_in.h"

#include <stdlib.h>

#include "support/memory.h"

void *stand_in_create_buffer(struct compute *compute, size_t bytes, struct error *error)
{
    (void)compute;
    return allocate(bytes, 1, error);
}

void stand_in_free(struct compute *compute, void *handle)
{
    (void)compute;
    free(handle);
}

bool stand_in_write(struct compute *compute, struct view to, const void *data, size_t bytes,
                    struct error *error)
{
    (void)compute, (void)to, (void)data, (void)bytes, (void)error;
    return true;
}

const void *stand_in_read(struct compute *compute, struct view from, size_t bytes,
                          struct error *error)
{
    (void)compute, (void)bytes, (void)error;
    return (const char *)from.buffer->handle + from.offset;
}

bool stand_in_build(struct compute *compute, struct compute_program *program, struct error *error)
{
    (void)compute, (void)program, (void)error;
    return true;
}

bool stand_in_prepare(struct compute *compute, struct recording *recording, struct error *error)
{
    (void)compute, (void)recording, (void)error;
    return true;
}

bool stand_in_submit(struct compute *compute, const struct recording *recording,
                     struct error *error)
{
    (void)compute, (void)recording, (void)error;
    return true;
}

bool stand_in_wait(struct compute *compute, double *device_s, struct error *error)
{
    (void)compute, (void)error;
    *device_s = 0;
    return true;
}

void stand_in_close(struct compute *compute)
{
    free(compute);
}

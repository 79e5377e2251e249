/* A GPU that computes nothing, for testing what a solver asks of a device. Buffers are host memory,
 * and fills and copies really happen. */
#pragma once

#include "backends/gpu/adapter.h"

struct null_gpu {
    /* Set by the test. */
    void (*on_dispatch)(const struct compute_command *command); /* may be NULL */
    uint32_t shuffle_width;
    uint32_t program_work_group; /* the limit of every program; 0 is the device's */
    const char *failing_source;  /* programs with this in their names do not build; may be NULL */
    size_t failing_call;         /* from 1, among the adapter's calls that can fail; 0 is none */

    char log[1 << 16]; /* a letter for each call: Write, Read, Build, Prepare, Submit, wAit */
    size_t calls, fills, dispatches;
    _Atomic size_t handles; /* made and not yet freed */
    size_t peak_bytes;      /* of all buffers at one time */
};

extern struct null_gpu null_gpu;
extern const struct backend null_gpu_backend;

static inline void *null_gpu_memory(struct view view)
{
    return (char *)view.buffer->handle + view.offset;
}

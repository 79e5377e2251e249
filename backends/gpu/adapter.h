/* What a GPU API supplies to compute.h, which has checked every size, offset and limit by then. */
#pragma once

#include "backends/gpu/compute.h"
#include "support/assets.h"

struct compute_command {
    enum command_kind {
        COMMAND_DISPATCH,
        COMMAND_FILL,
        COMMAND_COPY,
    } kind;
    bool splits; /* the device is handed the commands up to here on their own */

    /* A dispatch's bindings; or where a fill or a copy writes, and then where a copy reads. */
    struct view views[COMPUTE_BINDINGS_MAX];
    uint32_t view_count;

    const struct compute_program *program;
    uint32_t work_groups;
    unsigned char parameters[COMPUTE_PARAMETER_BYTES];

    size_t bytes;
    uint32_t word;
};

/* Each pointer to void is a handle of the adapter's own, and is never NULL once made. */
struct adapter {
    void *(*create_buffer)(struct compute *compute, size_t bytes, struct error *error);
    void (*free_buffer)(struct compute *compute, void *buffer);
    bool (*write)(struct compute *compute, struct view to, const void *data, size_t bytes,
                  struct error *error);
    const void *(*read)(struct compute *compute, struct view from, size_t bytes,
                        struct error *error);

    void *(*build)(struct compute *compute, const struct program_spec *spec, struct error *error);
    void (*free_program)(struct compute *compute, void *program);

    /* Sets `recording->handle`, which may hold an earlier form to use again, for at least one
     * command. The handle is freed after a failure too. */
    bool (*prepare)(struct compute *compute, struct recording *recording, struct error *error);
    void (*free_recording)(struct compute *compute, void *handle);
    bool (*submit)(struct compute *compute, const struct recording *recording, struct error *error);
    bool (*wait)(struct compute *compute, double *device_s, struct error *error);

    /* Frees the adapter's state. */
    void (*close)(struct compute *compute);
};

/* A backend's `open` ends with this, once it has set the adapter and described the device. */
struct compute *compute_start(struct compute *compute, const struct device_caps *caps);

/* Every such backend's `close`. */
void compute_close(void *device);

/* Whether two dispatches differ only in their parameters and their number of work-groups. */
bool commands_bind_alike(const struct compute_command *a, const struct compute_command *b);

/* The embedded program of that source and suffix. */
const struct asset *program_asset(const struct program_spec *spec, const char *suffix,
                                  struct error *error);

/* Fails unless that many bytes lie within the buffer, and are aligned. */
bool view_check(struct view view, size_t bytes, size_t alignment, struct error *error);

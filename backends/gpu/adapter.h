/* What a GPU API supplies to compute.h, which has checked every size, offset and limit by then. */
#pragma once

#include "backends/gpu/compute.h"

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

    /* `compose` sets the code, its suffix and the options. `build` hands those to the driver, and
     * sets the handle, which is freed after a failure too; it may lower `max_work_group`. */
    bool (*compose)(const struct compute *compute, struct compute_program *program,
                    struct error *error);
    bool (*build)(struct compute *compute, struct compute_program *program, struct error *error);
    void (*free_program)(struct compute *compute, void *program);
    /* Sets `recording->handle`, which may hold an earlier form to use again, for at least one
     * command. The handle is freed after a failure too. */
    bool (*prepare)(struct compute *compute, struct recording *recording, struct error *error);
    void (*free_recording)(struct compute *compute, void *handle);
    bool (*submit)(struct compute *compute, const struct recording *recording, struct error *error);
    bool (*wait)(struct compute *compute, double *device_s, struct error *error);

    /* Frees the adapter's state. */
    void (*close)(struct compute *compute);

    bool builds_in_parallel; /* `build` may be called on any thread, beside all other calls */
};

/* A backend's `open` ends with this, once it has set the adapter and described the device. */
struct compute *compute_start(struct compute *compute, const struct device_caps *caps);

/* Every such backend's `close` and `dump_programs`. */
void compute_close(void *device);
void compute_dump_programs(void *device, const char *folder);

/* Whether two dispatches differ only in their parameters and their number of work-groups. */
bool commands_bind_alike(const struct compute_command *a, const struct compute_command *b);

/* Sets the code to `prelude` and then the embedded program of the spec's source and that suffix. */
bool program_load(struct compute_program *program, const char *prelude, const char *suffix,
                  struct error *error);

/* The same for a language with a preprocessor: the prelude defines the spec's values, so that the
 * code needs no option for them. `more` holds further lines. */
bool program_load_source(struct compute_program *program, const char *more, const char *suffix,
                         struct error *error);

/* Writes a program's text in another language beside the code that was dumped. */
bool dump_other_form(const struct compute *compute, const struct compute_program *program,
                     const char *suffix, const char *text, struct error *error);

/* For this folder alone. */

void programs_free(struct compute *compute);

/* Starts to build a composed program, which the device must keep next. It is awaited before it is
 * used, and programs are freed from the newest on. */
bool background_start(struct compute *compute, struct compute_program *program);
bool background_await(const struct compute_program *program, struct error *error);
void background_free(struct compute_program *program);

/* These do nothing unless the device has a folder to write to. */
bool dump_program(const struct compute *compute, struct compute_program *program,
                  struct error *error);
bool dump_dispatches(const struct compute *compute, const struct recording *recording,
                     struct error *error);

/* Fails unless that many bytes lie within the buffer, and are aligned. */
bool view_check(struct view view, size_t bytes, size_t alignment, struct error *error);

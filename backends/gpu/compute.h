/* A device under any GPU API, as solvers use it: buffers, programs, and recordings that are
 * submitted and waited for. An API supplies only the few functions of adapter.h. */
#pragma once

#include <stddef.h>

#include "backends/backend.h"

enum {
    COMPUTE_BINDINGS_MAX = 8,
    COMPUTE_CONSTANTS_MAX = 8,
    COMPUTE_PARAMETER_BYTES = 64,
    COMPUTE_BINDING_ALIGNMENT = 512, /* of a binding's offset; other offsets and sizes take 4 */
};

enum {
    VENDOR_AMD = 0x1002,
    VENDOR_NVIDIA = 0x10de,
    VENDOR_INTEL = 0x8086,
};

enum compute_feature {
    FEATURE_INT16 = 1 << 0,
    FEATURE_FP16 = 1 << 1,
    FEATURE_PTX_FP16 = 1 << 2, /* inline PTX with max.f16x2 */
    FEATURE_PTX_DPX = 1 << 3,  /* inline PTX with max.s16x2 */
    FEATURE_FP64 = 1 << 4,
};

/* An open device. Each adapter's own state starts with this. */
struct compute {
    const struct adapter *adapter;
    struct device_info device; /* with its limits lowered by the caps */
    double transfer_s;         /* of all writes and reads since a solver last reset it */

    size_t allocated_bytes;
    unsigned long releases;           /* of buffers, so far */
    struct compute_program *programs; /* the newest first */
    const char *dump_folder;
};

/* Buffers. One starts zeroed, and is released before the device is closed. */

struct compute_buffer {
    void *handle;
    size_t bytes;
};

/* A buffer from some byte on. */
struct view {
    const struct compute_buffer *buffer;
    size_t offset;
};

/* Makes the buffer at least this large; its content is lost if it grows. ERROR_UNSUPPORTED names
 * the limit that it would break. */
bool compute_reserve(struct compute *compute, struct compute_buffer *buffer, size_t bytes,
                     struct error *error);
void compute_release(struct compute *compute, struct compute_buffer *buffer);

/* These return when they are done. They do not wait for a submission, so they can overlap one that
 * uses other buffers. What `read` gives lasts until the next of them. */
bool compute_write(struct compute *compute, struct view to, const void *data, size_t bytes,
                   struct error *error);
const void *compute_read(struct compute *compute, struct view from, size_t bytes,
                         struct error *error);
/* Reserves, then writes. */
bool compute_upload(struct compute *compute, struct compute_buffer *buffer, const void *data,
                    size_t bytes, struct error *error);

/* Programs. */

struct program_spec {
    char source[128]; /* a kernel's path without ".kernel", and then "-VARIANT" if it has those */
    bool shuffles;
    uint32_t work_group;
    struct compute_constant {
        const char *name; /* NULL ends the list, which is in the kernel's order */
        int32_t value;
    } constants[COMPUTE_CONSTANTS_MAX + 1];
    uint32_t buffer_count;
    uint32_t parameter_bytes;
};

bool program_specs_equal(const struct program_spec *a, const struct program_spec *b);

struct compute_program {
    struct program_spec spec;

    /* As the driver gets it. A zero byte follows the code. */
    char *code;
    size_t code_bytes;
    const char *suffix; /* of the code as a file */
    char options[128];

    void *handle;
    uint32_t max_work_group; /* which a driver may set below the device's, once it has built it */
    unsigned number;         /* in the device's folder, if it has one */
    struct background_build *background; /* if it was built ahead */
    struct compute_program *next;
};

/* The device keeps the program, and gives it again for an equal spec. ERROR_UNSUPPORTED if the
 * device cannot run it. */
const struct compute_program *compute_build(struct compute *compute,
                                            const struct program_spec *spec, struct error *error);

/* Starts to build these programs side by side, where the driver can. `compute_build` waits for the
 * one that it is asked for, and reports its failure. */
void compute_build_ahead(struct compute *compute, const struct program_spec *specs, size_t count);

/* After `compute_build` has failed: the largest power of two that the program's work-group may be,
 * if its size was the cause, and otherwise 0. */
uint32_t compute_smaller_work_group(const struct compute *compute, const struct program_spec *spec);

/* Builds with the spec's work-group, or lowers that until the driver takes it. */
const struct compute_program *compute_build_fitted(struct compute *compute,
                                                   struct program_spec *spec, struct error *error);

/* Recordings. One starts zeroed, and is freed before the device is closed. Its commands run in
 * order, each seeing all that the ones before it wrote. It refers to its `struct compute_buffer`s,
 * which may grow between submissions but must not move. Adding to it cannot fail: if memory runs
 * out, submitting it says so. */

struct recording {
    struct compute_command *commands;
    size_t count, capacity;
    bool is_out_of_memory;

    void *handle; /* the adapter's form of it */
    bool is_prepared;
    unsigned long releases; /* the device's, when it was prepared */
};

/* The program's spec says how many bindings and bytes of parameters are copied. A buffer that
 * the kernel declares as an output is bound only once. */
void recording_dispatch(struct recording *recording, const struct compute_program *program,
                        uint32_t work_groups, const struct view *bindings, const void *parameters);
void recording_fill(struct recording *recording, struct view to, uint32_t word, size_t bytes);
void recording_copy(struct recording *recording, struct view to, struct view from, size_t bytes);

/* Hands the commands so far to the device on their own, because watchdogs time each handful. */
void recording_split(struct recording *recording);

/* Empties it, and keeps its memory. */
void recording_clear(struct recording *recording);
void recording_free(struct compute *compute, struct recording *recording);

/* Does now what the next submission would have to do first, so that it is off the clock. */
bool compute_prepare(struct compute *compute, struct recording *recording, struct error *error);

/* A recording can be submitted any number of times. Each submission is followed by a wait, which
 * gives its time on the device's clock, or NAN if there is none. */
bool compute_submit(struct compute *compute, struct recording *recording, struct error *error);
bool compute_wait(struct compute *compute, double *device_s, struct error *error);

/* Submits and waits. */
bool compute_run(struct compute *compute, struct recording *recording, double *device_s,
                 struct error *error);

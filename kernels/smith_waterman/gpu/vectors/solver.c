/* The solver of the `vectors` kernel. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/gpu/solvers.h"
#include "kernels/smith_waterman/gpu/vectors/state.h"
#include "kernels/smith_waterman/simd/query.h"
#include "support/memory.h"

enum {
    SPIN_ROUNDS = 40,    /* many and short, so that one of them runs undisturbed */
    SPIN_TURNS = 100000, /* a millisecond or two */
};

static const char NAME[] = "vectors";

/* A driver that limits loops is llvmpipe, which takes vectors apart as a GPU's compiler does. */
static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    if (device->is_software && strncmp(device->api, "OpenCL", strlen("OpenCL")) == 0 &&
        device->max_loop_turns == 0)
        kernel_add(kernels, NAME, "a vector of subjects in each work-item, in 8-bit lanes");
}

static void close_solver(void *opaque)
{
    struct vector_state *state = opaque;
    struct compute_buffer *const buffers[VECTOR_BUFFERS] = {
        &state->shipment, &state->query, &state->database, &state->scratch, &state->scores};
    recording_free(state->compute, &state->recording);
    for (size_t i = 0; i < VECTOR_BUFFERS; i++)
        compute_release(state->compute, buffers[i]);
    searcher_free(&state->searcher);
    free(state);
}

/* The host keeps no copy: if the packed database does not fit, batches are packed as they go. */
static bool upload_database(struct vector_state *state, struct error *error)
{
    const struct device_info *device = &state->compute->device;
    struct packed_database *packed = &state->searcher.packed;
    state->is_resident = packed->bytes <= MIN(device->memory_bytes / 2, device->max_buffer_bytes);
    const bool ok = compute_upload(state->compute, &state->database, packed->columns,
                                   state->is_resident ? packed->bytes : 0, error);
    free(packed->columns);
    packed->columns = NULL;
    return ok;
}

static void *load(void *device, const struct input *input, struct error *error)
{
    const struct search *search = input->data;
    struct vector_state *state = allocate(1, sizeof *state, error);
    if (!state)
        return NULL;
    state->compute = device;
    if (searcher_load(&state->searcher, &search->database, &search->scoring, error) &&
        upload_database(state, error))
        return state;
    close_solver(state);
    return NULL;
}

/* Only the driver's compiler knows how long the program's vectors are. Asking also makes drivers
 * that compile a program when it first runs do so now. */
static bool start_engine(struct vector_state *state, struct error *error)
{
    struct compute *compute = state->compute;
    const struct program_spec spec = {
        .source = "kernels/smith_waterman/gpu/vectors/search",
        .work_group = 1,
        .constants = {{"MATRIX_STRIDE", MATRIX_STRIDE}},
        .buffer_count = VECTOR_BUFFERS,
        .parameter_bytes = sizeof(struct vector_parameters),
    };
    struct compute_buffer *const buffers[] = {&state->shipment, &state->query, &state->scratch,
                                              &state->scores};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        if (!compute_reserve(compute, buffers[i], 0, error))
            return false;
    if (!(state->program = compute_build(compute, &spec, error)))
        return false;
    const uint32_t *bytes =
        vectors_dispatch(state, (struct vector_parameters){.errand = ERRAND_DESCRIBE}, 1, 1, error);
    if (!bytes)
        return false;
    if (*bytes != 16 && *bytes != 32 && *bytes != VECTOR_BYTES_MAX)
        return fail(error, "the driver ran the kernel wrongly: it reports vectors of %u bytes",
                    *bytes);

    const uint32_t units = (uint32_t)MAX(compute->device.compute_units, 1);
    state->searcher.engine = (struct engine){
        .run_jobs = vectors_run_jobs,
        .vector_bytes = *bytes,
        .threads = (int)MIN(units, compute->device.max_work_groups),
    };
    return true;
}

static bool configure(void *opaque, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct vector_state *state = opaque;
    const struct searcher *searcher = &state->searcher;
    if ((!searcher->engine.run_jobs && !start_engine(state, error)) ||
        !vectors_reserve(state, task->size, error))
        return false;

    *settings = (struct settings){0};
    SET_TEXT(settings->kernel, "%s", NAME);
    if (!batch_fits(searcher->scoring, WIDTH_8))
        SET_TEXT(settings->fallback, "the costs do not fit 8-bit lanes, so wider ones are used");
    else if (searcher->engine.batch_rows_max < task->size && task->size <= BATCH_ROWS_MAX)
        SET_TEXT(settings->fallback,
                 "there is too little memory for a vector of subjects, so each runs alone");
    else if (searcher->engine.vector_bytes == 16)
        SET_TEXT(settings->fallback, "the driver's compiler offers no vectors of over 16 bytes");
    return true;
}

static bool search_strand(void *opaque, struct sequence query, int32_t *scores,
                          struct run_report *report, struct error *error)
{
    struct vector_state *state = opaque;
    size_t rescored = 0;
    state->kernel_s = state->compute->transfer_s = 0;
    const bool ok = searcher_run(&state->searcher, query, scores, &rescored, error);
    report->kernel_s = state->kernel_s;
    report->transfer_s = state->compute->transfer_s;
    report->tallies[TALLY_RESCORED] += (double)rescored;
    report->underfilled = searcher_is_underfilled(&state->searcher);
    return ok;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    return search_strands(search_strand, state, task, answer, report, error);
}

static bool measure_ceiling(void *opaque, double *gcups, struct error *error)
{
    struct vector_state *state = opaque;
    const struct vector_parameters parameters = {
        ERRAND_SPIN, narrowest_width(state->searcher.scoring), VECTOR_BYTES_MAX, SPIN_TURNS};
    const size_t work_items = (size_t)state->searcher.engine.threads;
    *gcups = 0;
    for (int round = 0; round < SPIN_ROUNDS; round++) {
        const double start_s = now_s();
        state->kernel_s = 0;
        const uint32_t *cells = vectors_dispatch(state, parameters, work_items, 1, error);
        if (!cells)
            return false;
        const double seconds = state->kernel_s > 0 ? state->kernel_s : now_s() - start_s;
        *gcups = fmax(*gcups, (double)*cells * (double)work_items / seconds / 1e9);
    }
    return true;
}

const struct solver search_vectors_solver = {
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .measure_ceiling = measure_ceiling,
    .close = close_solver,
};

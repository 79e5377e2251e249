/* Inside the GPU solver. */
#pragma once

#include <sys/types.h>

#include "backends/gpu/compute.h"
#include "kernels/md/solvers.h"
#include "workloads/md/cells.h"

#define TYPE_NAME(name)
#include "kernels/md/gpu/layout.h"

_Static_assert(SAMPLE_ROOM == SAMPLE_MAX, "the sample is copied as it is");
_Static_assert(GRID_PLACE_BITS == 20, "as coarse_place() has it");
_Static_assert(sizeof(struct md_parameters) <= COMPUTE_PARAMETER_BYTES, "every API takes them");

/* Lists reach this far beyond the cut-off, and last until a particle has moved half as far. */
#define GPU_SKIN 0.4

enum {
    BATCH_KINDS = 6,
    SHORTEST_BATCH = 12, /* dispatches; each kind has twice those of the last */
    BUILD_DISPATCHES = PHASE_LIST + 1,
};

/* In the kernel's order, and then the start. */
enum md_buffer {
    BUFFER_STATES,
    BUFFER_SITES,
    BUFFER_VELOCITIES,
    BUFFER_INDICES,
    BUFFER_LISTS,
    BUFFER_QUADS,
    BUFFER_PLACES,
    BUFFER_VECTORS,
    BUFFER_FIRST_SITES,
    BUFFER_FIRST_VELOCITIES,
    BUFFER_COUNT,
    BOUND_BUFFERS = BUFFER_FIRST_SITES,
};

struct arrangement {
    uint32_t work_group, lanes;
    uint32_t rows; /* of cells, that cover the reach; 0 for all pairs */
};

/* An arrangement's are kept, since a driver may be slow over a recording's first submission. */
struct runs {
    struct arrangement arrangement;
    struct recording restart, first_build, batches[BATCH_KINDS];
    struct runs *next;
};

struct simulator {
    struct compute *compute;
    const struct simulation *simulation;
    struct compute_buffer buffers[BUFFER_COUNT];

    struct arrangement arrangement; /* of all that follows; zeroed if there is none */
    const struct compute_program *program;
    struct md_parameters parameters;
    uint32_t groups;
    uint32_t capacity; /* of a list, in packs */
    struct runs *runs, *kept_runs;
};

static inline struct view view_of(const struct simulator *simulator, enum md_buffer buffer,
                                  size_t offset)
{
    return (struct view){&simulator->buffers[buffer], offset};
}

static inline size_t quad_bytes(const struct simulation *simulation)
{
    return 4 * real_bytes(simulation);
}

/* arrangement.c: fills in the zeros or refuses it, and builds its program. */
const struct compute_program *settle_arrangement(const struct simulator *simulator,
                                                 struct arrangement *arrangement, bool is_naive,
                                                 struct error *error);

/* buffers.c */
bool upload_start(struct simulator *simulator, struct error *error);
/* Sets the parameters for the arrangement and its groups, and reserves what they need. */
bool lay_out_buffers(struct simulator *simulator, struct error *error);
bool reserve_lists(struct simulator *simulator, uint32_t capacity, struct error *error);
/* Copies rows from the first slots into the outcome, with their frames and the sample. */
bool download_rows(struct simulator *simulator, const struct outcome *outcome, uint32_t first,
                   uint32_t end, struct error *error);

/* driving.c */
bool prepare_runs(struct simulator *simulator, struct error *error);
void free_runs(struct simulator *simulator);
bool restart_simulator(void *simulator, struct error *error);
bool run_simulator(void *simulator, const struct task *task, void *answer,
                   struct run_report *report, struct error *error);
bool measure_pairs(void *simulator, double *rate, struct error *error);

/* Cuts a chunk's stream into jobs and orders their tiles into dispatches. A schedule depends on
 * the shape and the query's length, never on its residues. */
#pragma once

#include "kernels/smith_waterman/gpu/layout.h"
#include "kernels/smith_waterman/gpu/shape.h"
#include "kernels/smith_waterman/gpu/stream.h"

struct schedule_request {
    const struct chunk *chunk;
    const uint32_t *pairs; /* rising; NULL means all of the chunk's */
    uint32_t pair_count;
    const struct shape *shape;
    const struct scoring *scoring;
    size_t query_length;
    uint32_t score_limit;
    uint32_t resident_lanes;
    uint32_t max_work_groups;
    uint32_t max_segment_steps;
};

struct tile_dispatch {
    struct gpu_dispatch parameters;
    uint32_t work_groups;
    bool splits; /* the recording, after this one */
};

struct schedule {
    struct gpu_job *jobs;
    size_t job_count, job_capacity;
    struct tile_dispatch *dispatches;
    size_t dispatch_count, dispatch_capacity;
    size_t border_bytes;
    size_t state_bytes; /* 0 unless some job has several segments */
};

/* `schedule` starts zeroed, or as an earlier one whose memory is used again. */
bool schedule_build(struct schedule *schedule, const struct schedule_request *request,
                    struct error *error);
void schedule_free(struct schedule *schedule);

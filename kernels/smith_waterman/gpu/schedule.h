/* Cuts a chunk's stream into jobs and orders their tiles into dispatches. Of the query, a
 * schedule knows only the length and the highest score. */
#pragma once

#include "kernels/smith_waterman/gpu/layout.h"
#include "kernels/smith_waterman/gpu/shape.h"
#include "kernels/smith_waterman/gpu/stream.h"

struct schedule_request {
    const struct chunk *chunk;
    const uint32_t *pairs; /* rising; NULL means all of the chunk's */
    uint32_t pair_count;
    const struct shape *shape;
    uint32_t queries; /* that share the dispatches; 0 counts as 1 */
    size_t query_length;
    int64_t highest_score; /* that the query can reach */
    int32_t gap_extend;
    uint32_t score_limit;
    uint32_t resident_lanes;
    bool fills_exactly; /* the program is known to have that many, and no more */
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

/* Whether some job will have several segments. This is far quicker than building the schedule. */
bool schedule_has_segments(const struct schedule_request *request);

/* `schedule` starts zeroed, or as an earlier one whose memory is used again. */
bool schedule_build(struct schedule *schedule, const struct schedule_request *request,
                    struct error *error);
void schedule_free(struct schedule *schedule);

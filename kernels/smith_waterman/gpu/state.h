/* The GPU solver's state. A search has two stages: the chosen kernel scores every subject, and the
 * 32-bit one scores again those that overflowed. */
#pragma once

#include "kernels/dialects/shuffles.h"
#include "kernels/smith_waterman/gpu/database.h"
#include "kernels/smith_waterman/gpu/group.h"
#include "kernels/smith_waterman/gpu/programs.h"
#include "kernels/smith_waterman/gpu/schedule.h"
#include "kernels/smith_waterman/solvers.h"

struct stage {
    struct shape shape;
    const struct compute_program *program;
    uint32_t smaller_work_group; /* that the driver would take, if it refused the shape's */
    int32_t score_limit;
    struct compute_buffer profile, jobs;
    const struct schedule *jobs_of; /* the schedule whose jobs are on the device */
};

struct gpu_state {
    struct compute *compute;
    struct shuffle_check shuffles;
    uint32_t max_segment_steps;
    struct gpu_database database;
    const struct search *search;
    const struct scoring *scoring;
    bool is_foreseen;
    /* The next group's first stage, scheduled while the device searched for the last. */
    struct forecast {
        struct query_group group; /* of no queries, if there is no forecast */
        struct shape shape;
        struct schedule schedule;
    } forecast;

    struct query_group group;
    struct shape_request request; /* for its first stage */
    struct settings settings;     /* as they were completed for the group */
    int32_t *group_scores;        /* of a group of several, once it has been searched */
    uint32_t last_member;         /* whose scores were given */
    struct stage first, rescoring;
    bool all_in_32_bits; /* the costs were too large for the kernel that was asked for */
    struct stage_plan {
        struct schedule schedule;
        struct recording recording;
    } * chunk_plans, rescoring_plan; /* the first stage has one for each chunk */
    struct compute_buffer borders, states, scores;
};

/* The shape that the settings ask of that kernel's first stage, for the group. */
struct shape_request gpu_first_request(const struct gpu_state *gpu, const struct gpu_kernel *kernel,
                                       const struct settings *settings);

/* Completes the request, and gives the stage its shape. */
bool gpu_choose_shape(struct gpu_state *gpu, struct stage *stage, struct shape_request request,
                      struct error *error);

/* Completes a request that names a chunk's pairs. */
struct schedule_request gpu_work(const struct gpu_state *gpu, const struct stage *stage,
                                 struct schedule_request work);

/* Schedules these pairs of a chunk (NULL: all), and reserves the buffers that they need. */
bool gpu_schedule(struct gpu_state *gpu, struct stage *stage, struct schedule_request work,
                  struct schedule *schedule, struct error *error);

/* Puts the schedule's jobs on the device, unless they are there. */
bool gpu_send_jobs(struct gpu_state *gpu, struct stage *stage, const struct schedule *schedule,
                   struct error *error);

/* Appends the schedule's dispatches, on the chunk that will be in that place, to its recording. */
void gpu_record(const struct gpu_state *gpu, const struct stage *stage, const struct place *place,
                struct stage_plan *plan);

/* foresight.c */
void gpu_foresee(void *state, const struct settings *settings, bool runs_most);

/* The queries to search along with this one: none, unless they are foreseen. */
struct query_group gpu_group_at(const struct gpu_state *gpu, size_t query,
                                const struct gpu_kernel *kernel);

/* Builds the next group's schedule, while the device is busy. */
void gpu_forecast(struct gpu_state *gpu);

/* Exchanges the schedule for the forecast's, if that is the one which the stage needs. */
bool gpu_take_forecast(struct gpu_state *gpu, const struct stage *stage, struct schedule *schedule);

/* search.c and ceiling.c */
strand_search gpu_search;
bool gpu_measure_ceiling(void *state, double *gcups, struct error *error);

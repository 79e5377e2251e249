/* The search on any GPU API: everything before the clock starts. */
#include <stdlib.h>

#include "kernels/smith_waterman/gpu/profile.h"
#include "kernels/smith_waterman/gpu/state.h"
#include "support/memory.h"

enum {
    SEGMENT_STEPS_MAX = 16384,
    /* A step's loops turn this often at most, should a compiler unroll none of them. */
    LOOP_TURNS_PER_STEP = 256,
};

static void free_plan(struct gpu_state *gpu, struct stage_plan *plan)
{
    schedule_free(&plan->schedule);
    recording_free(gpu->compute, &plan->recording);
}

static void close_solver(void *state)
{
    struct gpu_state *gpu = state;
    for (size_t i = 0; gpu->chunk_plans && i < gpu->database.chunk_count; i++)
        free_plan(gpu, &gpu->chunk_plans[i]);
    free(gpu->chunk_plans);
    free(gpu->group_scores);
    schedule_free(&gpu->forecast.schedule);
    free_plan(gpu, &gpu->rescoring_plan);

    struct compute_buffer *const buffers[] = {
        &gpu->first.profile,  &gpu->first.jobs, &gpu->rescoring.profile,
        &gpu->rescoring.jobs, &gpu->borders,    &gpu->states,
        &gpu->scores};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        compute_release(gpu->compute, buffers[i]);
    database_free(&gpu->database, gpu->compute);
    free(gpu);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    const struct search *search = input->data;
    struct gpu_state *gpu = allocate(1, sizeof *gpu, error);
    if (!gpu)
        return NULL;
    gpu->compute = device;
    gpu->search = search;
    gpu->scoring = &search->scoring;
    const uint32_t steps = gpu->compute->device.max_loop_turns / LOOP_TURNS_PER_STEP;
    gpu->max_segment_steps = steps ? MIN(steps, SEGMENT_STEPS_MAX) : SEGMENT_STEPS_MAX;
    if (database_load(&gpu->database, gpu->compute, &search->database, error) &&
        (gpu->chunk_plans = allocate(gpu->database.chunk_count, sizeof *gpu->chunk_plans, error)))
        return gpu;
    close_solver(gpu);
    return NULL;
}

bool gpu_choose_shape(struct gpu_state *gpu, struct stage *stage, struct shape_request request,
                      struct error *error)
{
    stage->smaller_work_group = 0;
    request.letters = gpu->database.alphabet.count;
    request.query_length = MAX(gpu->group.length, 1);
    if ((request.may_shuffle && !shuffles_check(&gpu->shuffles, gpu->compute, error)) ||
        !shape_choose(&gpu->compute->device, &request, &stage->shape, error))
        return false;

    stage->score_limit = gpu_kernel_limit(request.kernel, gpu->scoring);
    return true;
}

static bool shape_stage(struct gpu_state *gpu, struct stage *stage, struct shape_request request,
                        struct error *error)
{
    return gpu_choose_shape(gpu, stage, request, error) &&
           compute_reserve(gpu->compute, &stage->profile,
                           gpu->group.queries * profile_bytes(&stage->shape,
                                                              &gpu->database.alphabet,
                                                              gpu->group.length),
                           error);
}

/* Some drivers compile a program only when it first runs. One work-group with nothing to do moves
 * that out of the first search: all its inputs are zeros, which make jobs of no steps. */
static bool run_idle(struct gpu_state *gpu, const struct stage *stage, struct error *error)
{
    const struct gpu_dispatch parameters = {.passes = 1, .segment_steps = 1, .queries = 1};
    const size_t bytes = MAX(profile_bytes(&stage->shape, &gpu->database.alphabet, 1),
                             stage->shape.work_group * sizeof(struct gpu_job));
    struct compute_buffer zeros = {0}, outputs[3] = {{0}};
    const struct view bindings[SEARCH_BUFFERS] = {
        {&zeros, 0},      {&zeros, 0},      {&zeros, 0},     {&zeros, 0},
        {&outputs[0], 0}, {&outputs[1], 0}, {&outputs[2], 0}};

    struct recording recording = {0};
    recording_fill(&recording, bindings[0], 0, bytes);
    recording_dispatch(&recording, stage->program, 1, bindings, &parameters);
    double kernel_s;
    bool ok = compute_reserve(gpu->compute, &zeros, bytes, error);
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        ok = ok && compute_reserve(gpu->compute, &outputs[i], 0, error);
    ok = ok && compute_run(gpu->compute, &recording, &kernel_s, error);
    recording_free(gpu->compute, &recording);
    compute_release(gpu->compute, &zeros);
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        compute_release(gpu->compute, &outputs[i]);
    return ok;
}

static bool build_stage(struct gpu_state *gpu, struct stage *stage, bool segmented,
                        struct error *error)
{
    const struct program_spec spec =
        search_program(&stage->shape, gpu->database.alphabet.count, gpu->scoring, segmented);
    const struct compute_program *newest = gpu->compute->programs;
    stage->program = compute_build(gpu->compute, &spec, error);
    stage->smaller_work_group = compute_smaller_work_group(gpu->compute, &spec);
    return stage->program && (gpu->compute->programs == newest || run_idle(gpu, stage, error));
}

/* A query too short to overflow needs none. */
static bool prepare_rescoring(struct gpu_state *gpu, struct error *error)
{
    if (gpu->group.highest_score < gpu->first.score_limit) {
        gpu->rescoring.program = NULL;
        return true;
    }
    struct shape_request request = shape_for_rescoring(&gpu->compute->device);
    while (!shape_stage(gpu, &gpu->rescoring, request, error) ||
           !build_stage(gpu, &gpu->rescoring, true, error)) {
        if (!(request.work_group = gpu->rescoring.smaller_work_group))
            return false;
        request.lanes = MIN(request.lanes, request.work_group);
    }
    return true;
}

struct schedule_request gpu_work(const struct gpu_state *gpu, const struct stage *stage,
                                 struct schedule_request work)
{
    const struct compute *compute = gpu->compute;
    work.queries = gpu->group.queries;
    work.shape = &stage->shape;
    work.gap_extend = gpu->scoring->gap_extend;
    work.query_length = gpu->group.length;
    work.score_limit = (uint32_t)stage->score_limit;
    work.resident_lanes = compute->device.resident_lanes;
    work.fills_exactly = compute->device.vendor_id == VENDOR_NVIDIA && stage->shape.shuffles;
    work.highest_score = gpu->group.highest_score;
    work.max_work_groups = compute->device.max_work_groups;
    work.max_segment_steps = gpu->max_segment_steps;
    return work;
}

bool gpu_schedule(struct gpu_state *gpu, struct stage *stage, struct schedule_request work,
                  struct schedule *schedule, struct error *error)
{
    struct compute *compute = gpu->compute;
    work = gpu_work(gpu, stage, work);
    stage->jobs_of = NULL;
    return (gpu_take_forecast(gpu, stage, schedule) || schedule_build(schedule, &work, error)) &&
           compute_reserve(compute, &gpu->borders, schedule->border_bytes, error) &&
           compute_reserve(compute, &gpu->states, schedule->state_bytes, error);
}

bool gpu_send_jobs(struct gpu_state *gpu, struct stage *stage, const struct schedule *schedule,
                   struct error *error)
{
    if (stage->jobs_of != schedule &&
        !compute_upload(gpu->compute, &stage->jobs, schedule->jobs,
                        schedule->job_count * sizeof *schedule->jobs, error))
        return false;
    stage->jobs_of = schedule;
    return true;
}

void gpu_record(const struct gpu_state *gpu, const struct stage *stage, const struct place *place,
                struct stage_plan *plan)
{
    const struct view bindings[SEARCH_BUFFERS] = {
        {&place->stream, 0}, {&place->slot_subjects, 0}, {&stage->jobs, 0}, {&stage->profile, 0},
        {&gpu->borders, 0},  {&gpu->states, 0},          {&gpu->scores, 0}};
    for (size_t i = 0; i < plan->schedule.dispatch_count; i++) {
        const struct tile_dispatch *dispatch = &plan->schedule.dispatches[i];
        recording_dispatch(&plan->recording, stage->program, dispatch->work_groups, bindings,
                           &dispatch->parameters);
        if (dispatch->splits)
            recording_split(&plan->recording);
    }
}

/* A chunk that is not on the device yet is prepared when its turn comes. */
static bool record_chunk(struct gpu_state *gpu, size_t index, struct error *error)
{
    const struct chunk *chunk = &gpu->database.chunks[index];
    const struct place *place = database_place(&gpu->database, index);
    struct stage_plan *plan = &gpu->chunk_plans[index];
    const size_t score_bytes = sizeof(int32_t) * gpu->group.queries * chunk->subject_count;
    recording_clear(&plan->recording);
    recording_fill(&plan->recording, (struct view){&gpu->scores, 0}, 0, score_bytes);
    gpu_record(gpu, &gpu->first, place, plan);
    return compute_reserve(gpu->compute, &gpu->scores, score_bytes, error) &&
           (place->chunk != chunk || compute_prepare(gpu->compute, &plan->recording, error));
}

static size_t chunks_to_search(const struct gpu_state *gpu)
{
    return gpu->group.length > 0 ? gpu->database.chunk_count : 0;
}

static bool try_first(struct gpu_state *gpu, struct shape_request request, struct error *error)
{
    gpu->request = request;
    if (!shape_stage(gpu, &gpu->first, request, error))
        return false;
    bool segmented = false;
    const size_t chunks = chunks_to_search(gpu);
    for (size_t i = 0; i < chunks; i++) {
        const struct chunk *chunk = &gpu->database.chunks[i];
        const struct schedule_request work = {chunk, .pair_count = chunk->pair_count};
        struct schedule *schedule = &gpu->chunk_plans[i].schedule;
        if (!gpu_schedule(gpu, &gpu->first, work, schedule, error))
            return false;
        segmented |= schedule->state_bytes > 0;
    }
    return build_stage(gpu, &gpu->first, segmented, error) &&
           (chunks == 0 || gpu_send_jobs(gpu, &gpu->first, &gpu->chunk_plans->schedule, error));
}

/* A driver names a program's own limit only once it has built it. */
static bool prepare_first(struct gpu_state *gpu, struct shape_request request, struct error *error)
{
    const bool is_automatic = request.work_group == 0;
    while (!try_first(gpu, request, error))
        if (!is_automatic || !(request.work_group = gpu->first.smaller_work_group))
            return false;
    return true;
}

static void explain_fallback(const struct gpu_state *gpu, const struct gpu_kernel *kernel,
                             struct settings *settings)
{
    if (gpu->all_in_32_bits)
        SET_TEXT(settings->fallback,
                 "the costs do not fit the lanes of %s, so 32-bit ones are used", kernel->name);
    else if (kernel != &portable_kernel && !gpu->first.shape.shuffles)
        SET_TEXT(settings->fallback, "lanes talk through local memory, because %s",
                 gpu->shuffles.trouble ? gpu->shuffles.trouble
                                       : "these settings do not suit the device's sub-groups");
}

struct shape_request gpu_first_request(const struct gpu_state *gpu, const struct gpu_kernel *kernel,
                                       const struct settings *settings)
{
    return (struct shape_request){
        .kernel = gpu_kernel_limit(kernel, gpu->scoring) == 0 ? &portable_kernel : kernel,
        .work_group = (uint32_t)settings->tunables[TUNABLE_WORK_GROUP],
        .lanes = (uint32_t)settings->tunables[TUNABLE_LANES],
        .rows = (uint32_t)settings->tunables[TUNABLE_ROWS],
        .may_shuffle = kernel != &portable_kernel,
    };
}

static bool prepare_group(struct gpu_state *gpu, const struct gpu_kernel *kernel,
                          const struct settings *settings, struct error *error)
{
    gpu->all_in_32_bits = gpu_kernel_limit(kernel, gpu->scoring) == 0;
    if (!prepare_first(gpu, gpu_first_request(gpu, kernel, settings), error) ||
        !prepare_rescoring(gpu, error) ||
        !database_repeat_slots(&gpu->database, gpu->compute, gpu->group.queries, error))
        return false;
    for (size_t i = 0; i < chunks_to_search(gpu); i++)
        if (!record_chunk(gpu, i, error))
            return false;
    return true;
}

static void complete_settings(const struct gpu_state *gpu, const struct gpu_kernel *kernel,
                              struct settings *settings)
{
    const struct shape *shape = &gpu->first.shape;
    int *tunables = settings->tunables;
    SET_TEXT(settings->kernel, "%s", kernel->name);
    settings->isa[0] = '\0';
    SET_TEXT(settings->exchange, "%s", shape->shuffles ? "shuffle" : "local-memory");
    explain_fallback(gpu, kernel, settings);
    tunables[TUNABLE_WORK_GROUP] = (int)shape->work_group;
    tunables[TUNABLE_LANES] = (int)shape->lanes;
    tunables[TUNABLE_ROWS] = (int)shape->rows;
    tunables[TUNABLE_THREADS] = 0;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct gpu_state *gpu = state;
    if (gpu->group_scores && task->index >= gpu->group.first && task->index < gpu->group.end) {
        *settings = gpu->settings;
        return true;
    }
    free(gpu->group_scores);
    gpu->group_scores = NULL;

    const struct device_info *device = &gpu->compute->device;
    const struct gpu_kernel *kernel = gpu_kernel_find(device, settings->kernel, error);
    if (!kernel)
        return false;
    gpu->group = gpu_group_at(gpu, task->index, kernel);
    if (!prepare_group(gpu, kernel, settings, error))
        return false;
    complete_settings(gpu, kernel, settings);
    gpu->settings = *settings;
    return true;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    return search_strands(gpu_search, state, task, answer, report, error);
}

const struct solver search_systolic_solver = {
    .list_kernels = gpu_list_kernels,
    .load = load,
    .foresee = gpu_foresee,
    .configure = configure,
    .run = run,
    .measure_ceiling = gpu_measure_ceiling,
    .close = close_solver,
};

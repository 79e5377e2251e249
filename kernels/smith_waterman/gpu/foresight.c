/* What is done ahead when no clock runs. Programs are compiled all at once, since one by one a
 * dozen take longer than the searches. Each schedule is built while the device is busy with the
 * last. */
#include <stdlib.h>

#include "kernels/smith_waterman/gpu/state.h"
#include "support/memory.h"

struct spec_list {
    struct program_spec *items;
    size_t count, capacity;
};

static bool has_segments(const struct gpu_state *gpu, const struct stage *stage)
{
    bool segmented = false;
    for (size_t i = 0; i < gpu->database.chunk_count; i++) {
        const struct chunk *chunk = &gpu->database.chunks[i];
        const struct schedule_request work =
            gpu_work(gpu, stage, (struct schedule_request){chunk, .pair_count = chunk->pair_count});
        segmented |= schedule_has_segments(&work);
    }
    return segmented;
}

static bool add_spec(struct spec_list *specs, const struct gpu_state *gpu,
                     const struct stage *stage, bool segmented, struct error *error)
{
    const struct program_spec spec =
        search_program(&stage->shape, gpu->database.alphabet.count, gpu->scoring, segmented);
    for (size_t i = 0; i < specs->count; i++)
        if (program_specs_equal(&specs->items[i], &spec))
            return true;
    if (!reserve(&specs->items, &specs->capacity, specs->count + 1, sizeof spec, error))
        return false;
    specs->items[specs->count++] = spec;
    return true;
}

static bool add_group(struct spec_list *specs, struct gpu_state *gpu, struct shape_request request,
                      struct error *error)
{
    struct stage stage = {0};
    if (!gpu_choose_shape(gpu, &stage, request, error) ||
        !add_spec(specs, gpu, &stage, has_segments(gpu, &stage), error))
        return false;
    return gpu->group.highest_score < stage.score_limit ||
           (gpu_choose_shape(gpu, &stage, shape_for_rescoring(&gpu->compute->device), error) &&
            add_spec(specs, gpu, &stage, true, error));
}

struct query_group gpu_group_at(const struct gpu_state *gpu, size_t query,
                                const struct gpu_kernel *kernel)
{
    return gpu->is_foreseen
               ? group_from(gpu->search, query, &gpu->database, &gpu->compute->device, kernel)
               : group_of_one(gpu->search, query);
}

void gpu_foresee(void *state, const struct settings *settings, bool runs_most)
{
    struct gpu_state *gpu = state;
    const struct device_info *device = &gpu->compute->device;
    struct error ignored;
    const struct gpu_kernel *kernel = gpu_kernel_find(device, settings->kernel, &ignored);
    struct spec_list specs = {0};
    gpu->is_foreseen = runs_most;
    for (size_t query = 0; kernel && query < gpu->search->queries.count; query = gpu->group.end) {
        gpu->group = gpu_group_at(gpu, query, kernel);
        if (gpu->group.length > 0 &&
            !add_group(&specs, gpu, gpu_first_request(gpu, kernel, settings), &ignored))
            break;
    }
    compute_build_ahead(gpu->compute, specs.items, specs.count);
    free(specs.items);
}

void gpu_forecast(struct gpu_state *gpu)
{
    const struct chunk *chunk = gpu->database.chunks;
    if (!gpu->is_foreseen || gpu->database.chunk_count != 1 ||
        gpu->group.end == gpu->search->queries.count)
        return;
    struct gpu_state next = *gpu;
    next.group = gpu_group_at(gpu, gpu->group.end, gpu->request.kernel);
    struct error ignored;
    gpu->forecast.group.queries = 0;
    if (next.group.length == 0 || !gpu_choose_shape(&next, &next.first, gpu->request, &ignored))
        return;
    const struct schedule_request work = gpu_work(
        &next, &next.first, (struct schedule_request){chunk, .pair_count = chunk->pair_count});
    if (schedule_build(&gpu->forecast.schedule, &work, &ignored)) {
        gpu->forecast.group = next.group;
        gpu->forecast.shape = next.first.shape;
    }
}

bool gpu_take_forecast(struct gpu_state *gpu, const struct stage *stage, struct schedule *schedule)
{
    struct forecast *forecast = &gpu->forecast;
    if (stage != &gpu->first || forecast->group.first != gpu->group.first ||
        forecast->group.queries != gpu->group.queries ||
        !shapes_equal(&forecast->shape, &stage->shape))
        return false;
    const struct schedule spent = *schedule;
    *schedule = forecast->schedule;
    *forecast = (struct forecast){.schedule = spent};
    return true;
}

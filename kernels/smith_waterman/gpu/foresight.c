/* Compiles for all the queries at once. One by one, a dozen programs take longer than the searches.
 */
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

void gpu_foresee(void *state, const struct settings *settings)
{
    struct gpu_state *gpu = state;
    const struct device_info *device = &gpu->compute->device;
    struct error ignored;
    const struct gpu_kernel *kernel = gpu_kernel_find(device, settings->kernel, &ignored);
    struct spec_list specs = {0};
    gpu->is_foreseen = true;
    for (size_t query = 0; kernel && query < gpu->search->queries.count; query = gpu->group.end) {
        gpu->group = group_from(gpu->search, query, &gpu->database, device, kernel);
        if (gpu->group.length > 0 &&
            !add_group(&specs, gpu, gpu_first_request(gpu, kernel, settings), &ignored))
            break;
    }
    compute_build_ahead(gpu->compute, specs.items, specs.count);
    free(specs.items);
}

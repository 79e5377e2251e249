/* Records naive.kernel: a level for each submission. */
#include "kernels/bfs/gpu/layout.h"
#include "kernels/bfs/gpu/schedule.h"
#include "support/basics.h"

enum {
    WORK_GROUP_DEFAULT = 512, /* as in Rodinia */
    IN_FRONTIER = 0,
    IS_FOUND,
    IS_VISITED,
};

static void record_pass(struct recording *recording, const struct device_graph *loaded,
                        const struct compute_program *program, struct naive_parameters parameters)
{
    const struct compute_buffer *flags = loaded->naive_flags;
    const struct view bindings[] = {{&loaded->out.index, 0}, {&loaded->out.neighbours, 0},
                                    {&loaded->levels, 0},    {&flags[IN_FRONTIER], 0},
                                    {&flags[IS_FOUND], 0},   {&flags[IS_VISITED], 0},
                                    {&loaded->frontiers, 0}};
    const uint32_t size = program->spec.work_group;
    const uint32_t groups = DIVIDE_UP(parameters.vertex_count, size);
    const uint32_t most = loaded->compute->device.max_work_groups;
    for (uint32_t first = 0; first < groups; first += most) {
        parameters.first_vertex = first * size;
        recording_dispatch(recording, program, MIN(groups - first, most), bindings, &parameters);
    }
}

static void record_level(struct recording *recording, const struct device_graph *loaded,
                         const struct compute_program *expand, const struct compute_program *update)
{
    const uint32_t turns = loaded->compute->device.max_loop_turns;
    struct naive_parameters parameters = {.vertex_count = loaded->graph->vertex_count,
                                          .arc_limit = turns ? DIVIDE_UP(turns, 2) : UINT32_MAX};
    recording_fill(recording, (struct view){&loaded->frontiers, 0}, 0, sizeof(struct frontier));
    for (uint64_t skipped = 0; skipped < loaded->out.degree_max; skipped += parameters.arc_limit) {
        parameters.skipped_arcs = (uint32_t)skipped;
        record_pass(recording, loaded, expand, parameters);
    }
    record_pass(recording, loaded, update, parameters);
}

static void record_start(struct recording *recording, const struct graph *graph,
                         const struct compute_buffer *buffer, uint32_t word, uint32_t source_word)
{
    recording_fill(recording, (struct view){buffer, 0}, word, graph->vertex_count * sizeof word);
    if (source_word != word)
        recording_fill(recording, (struct view){buffer, graph->source * sizeof word}, source_word,
                       sizeof word);
}

bool schedule_naive(struct schedule *schedule, struct device_graph *loaded, struct error *error)
{
    const struct graph *graph = loaded->graph;
    struct compute_buffer *flags = loaded->naive_flags;
    for (size_t i = 0; i < COUNT_OF(loaded->naive_flags); i++)
        if (!compute_reserve(loaded->compute, &flags[i], graph->vertex_count * sizeof(uint), error))
            return false;
    struct program_spec spec = {"kernels/bfs/gpu/naive", .work_group = WORK_GROUP_DEFAULT,
                                .constants = {{"EXPANDS", 1}}, .buffer_count = 7,
                                .parameter_bytes = sizeof(struct naive_parameters)};
    const struct compute_program *expand = schedule_build(schedule, loaded->compute, spec, error);
    spec.constants[0].value = 0;
    const struct compute_program *update =
        expand ? schedule_build(schedule, loaded->compute, spec, error) : NULL;
    if (!update)
        return false;

    schedule->groups = 0;
    record_start(&schedule->opening, graph, &loaded->levels, NO_LEVEL, 0);
    record_start(&schedule->opening, graph, &flags[IN_FRONTIER], 0, 1);
    record_start(&schedule->opening, graph, &flags[IS_FOUND], 0, 0);
    record_start(&schedule->opening, graph, &flags[IS_VISITED], 0, 1);
    record_level(&schedule->opening, loaded, expand, update);
    record_level(&schedule->sequel, loaded, expand, update);
    return true;
}

#include "kernels/smith_waterman/gpu/programs.h"

#include "kernels/smith_waterman/gpu/layout.h"
#include "support/basics.h"

/* The constants stand in the order of constants.h. */
static struct program_spec program_of(const char *kernel, const struct shape *shape,
                                      uint32_t letters, const struct scoring *scoring,
                                      bool segmented)
{
    struct program_spec spec = {
        .shuffles = shape->shuffles,
        .work_group = shape->work_group,
        .constants = {{"LANES", (int32_t)shape->lanes},
                      {"ROWS", (int32_t)shape->rows},
                      {"LETTERS", (int32_t)letters},
                      {"GAP_OPEN", scoring->gap_open},
                      {"GAP_EXTEND", scoring->gap_extend},
                      {"SEGMENTED", segmented}},
        .buffer_count = 1,
    };
    SET_TEXT(spec.source, "kernels/smith_waterman/gpu/%s-%s", kernel, shape->kernel->arithmetic);
    return spec;
}

struct program_spec search_program(const struct shape *shape, uint32_t letters,
                                   const struct scoring *scoring, bool segmented)
{
    struct program_spec spec = program_of("search", shape, letters, scoring, segmented);
    spec.buffer_count = SEARCH_BUFFERS;
    spec.parameter_bytes = sizeof(struct gpu_dispatch);
    return spec;
}

struct program_spec ceiling_program(const struct shape *shape, const struct scoring *scoring)
{
    struct program_spec spec = program_of("ceiling", shape, 0, scoring, false);
    spec.parameter_bytes = sizeof(struct gpu_probe);
    return spec;
}

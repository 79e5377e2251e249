/* Programs, which are built once. One that the driver refuses for its size is remembered too. */
#include <stdlib.h>
#include <string.h>

#include "backends/gpu/adapter.h"
#include "support/assets.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"

bool program_load(struct compute_program *program, const char *prelude, const char *suffix,
                  struct error *error)
{
    char path[2 * sizeof program->spec.source];
    SET_TEXT(path, "%s%s", program->spec.source, suffix);
    const struct asset *asset = asset_find(path);
    if (!asset)
        return fail_unsupported(error, "this build has no program %s", path);
    program->code_bytes = strlen(prelude) + asset->size;
    program->code = allocate(program->code_bytes + 1, 1, error);
    return program->code && memcpy(stpcpy(program->code, prelude), asset->data, asset->size);
}

bool program_load_source(struct compute_program *program, const char *more, const char *suffix,
                         struct error *error)
{
    const struct program_spec *spec = &program->spec;
    char prelude[1024];
    SET_TEXT(prelude, "#define WORK_GROUP %u\n#define SHUFFLE %d\n", spec->work_group,
             spec->shuffles);
    for (const struct compute_constant *constant = spec->constants; constant->name; constant++)
        message_append(prelude, sizeof prelude, "", "#define %s %d\n", constant->name,
                       constant->value);
    message_append(prelude, sizeof prelude, "", "%s", more);
    return program_load(program, prelude, suffix, error);
}

bool program_specs_equal(const struct program_spec *a, const struct program_spec *b)
{
    for (size_t i = 0; i < COMPUTE_CONSTANTS_MAX; i++)
        if (a->constants[i].value != b->constants[i].value)
            return false;
    return strcmp(a->source, b->source) == 0 && a->shuffles == b->shuffles &&
           a->work_group == b->work_group;
}

static struct compute_program *find_program(const struct compute *compute,
                                            const struct program_spec *spec)
{
    struct compute_program *program = compute->programs;
    while (program && !program_specs_equal(&program->spec, spec))
        program = program->next;
    return program;
}

static void free_program(struct compute *compute, struct compute_program *program)
{
    background_free(program);
    if (program->handle)
        compute->adapter->free_program(compute, program->handle);
    free(program->code);
    free(program);
}

void programs_free(struct compute *compute)
{
    for (struct compute_program *program = compute->programs, *next; program; program = next) {
        next = program->next;
        free_program(compute, program);
    }
}

/* It is dumped before the driver sees it, since a compiler may crash. */
static struct compute_program *draft_program(struct compute *compute,
                                             const struct program_spec *spec, struct error *error)
{
    struct compute_program *program = allocate(1, sizeof *program, error);
    if (!program)
        return NULL;
    *program =
        (struct compute_program){*spec, .max_work_group = (uint32_t)compute->device.max_work_group};
    if (compute->adapter->compose(compute, program, error) && dump_program(compute, program, error))
        return program;
    free_program(compute, program);
    return NULL;
}

static void keep_program(struct compute *compute, struct compute_program *program)
{
    program->next = compute->programs;
    compute->programs = program;
}

static struct compute_program *add_program(struct compute *compute, const struct program_spec *spec,
                                           struct error *error)
{
    struct compute_program *draft = draft_program(compute, spec, error);
    if (!draft)
        return NULL;
    if (!compute->adapter->build(compute, draft, error)) {
        free_program(compute, draft);
        return NULL;
    }
    keep_program(compute, draft);
    return draft;
}

void compute_build_ahead(struct compute *compute, const struct program_spec *specs, size_t count)
{
    if (!compute->adapter->builds_in_parallel || compute->device.is_software)
        return;
    struct error ignored;
    struct compute_program *draft;
    for (const struct program_spec *spec = specs; spec < specs + count; spec++) {
        if (find_program(compute, spec) || !(draft = draft_program(compute, spec, &ignored)))
            continue;
        if (background_start(compute, draft))
            keep_program(compute, draft);
        else
            free_program(compute, draft);
    }
}

static bool check_size(uint32_t work_group, uint32_t limit, const char *whose, struct error *error)
{
    return work_group <= limit ||
           fail_unsupported(error, "work-group size %u is over %s limit of %u", work_group, whose,
                            limit);
}

const struct compute_program *compute_build(struct compute *compute,
                                            const struct program_spec *spec, struct error *error)
{
    if (!check_size(spec->work_group, (uint32_t)compute->device.max_work_group, "the device's",
                    error))
        return NULL;
    struct compute_program *program = find_program(compute, spec);
    const bool ok = (program || (program = add_program(compute, spec, error))) &&
                    background_await(program, error) &&
                    check_size(spec->work_group, program->max_work_group, "this kernel's", error);
    return ok ? program : NULL;
}

uint32_t compute_smaller_work_group(const struct compute *compute, const struct program_spec *spec)
{
    const struct compute_program *program = find_program(compute, spec);
    const uint32_t limit =
        program ? program->max_work_group : (uint32_t)compute->device.max_work_group;
    return limit > 0 && limit < spec->work_group ? 1U << (31 - __builtin_clz(limit)) : 0;
}

const struct compute_program *compute_build_fitted(struct compute *compute,
                                                   struct program_spec *spec, struct error *error)
{
    for (;;) {
        const struct compute_program *program = compute_build(compute, spec, error);
        const uint32_t smaller = compute_smaller_work_group(compute, spec);
        if (program || !smaller)
            return program;
        spec->work_group = smaller;
    }
}

/* Compiles the embedded source to a binary for the device, and loads that. */
#include <stdlib.h>

#include "backends/cuda/cuda.h"
#include "support/basics.h"
#include "support/memory.h"

bool cuda_compose(const struct compute *compute, struct compute_program *program,
                  struct error *error)
{
    const struct cuda *cuda = (const struct cuda *)compute;
    SET_TEXT(program->options, "%s", cuda->target_option);
    program->suffix = cuda->runtime.flavour == FLAVOUR_HIP ? ".hip" : ".cu";
    return program_load_source(program, "", ".cu", error);
}

/* Gives a unit's log or its binary, with a zero byte after it. */
static char *fetch(void *unit, int (*measure)(void *, size_t *), int (*get)(void *, char *),
                   struct error *error)
{
    size_t bytes = 0;
    measure(unit, &bytes);
    char *content = allocate(bytes + 1, 1, error);
    if (content)
        get(unit, content);
    return content;
}

char *compiler_run(const struct compiler *compiler, const char *name, const char *source,
                   const char *option, struct error *error)
{
    void *unit;
    if (compiler->create(&unit, source, "program", 0, NULL, NULL) != 0) {
        error_set(error, ERROR_FAILED, "the compiler does not start");
        return NULL;
    }
    char *binary = NULL, *log = NULL;
    if (compiler->compile(unit, 1, &option) == 0)
        binary = fetch(unit, compiler->measure_binary, compiler->get_binary, error);
    else if ((log = fetch(unit, compiler->measure_log, compiler->get_log, error)))
        error_set(error, ERROR_FAILED, "the driver cannot compile %s with %s: %s", name, option,
                  log);
    free(log);
    compiler->destroy(&unit);
    return binary;
}

bool cuda_build(struct compute *compute, struct compute_program *program, struct error *error)
{
    const struct cuda *cuda = (const struct cuda *)compute;
    struct cuda_program *built = program->handle = allocate(1, sizeof *built, error);
    char *binary = built ? compiler_run(&cuda->compiler, program->spec.source, program->code,
                                        program->options, error)
                         : NULL;
    int limit;
    const bool ok = binary && CUDA_CALL(set_context, cuda->context) &&
                    CUDA_CALL(load_module, &built->module, binary) &&
                    CUDA_CALL(get_function, &built->function, built->module, "run") &&
                    CUDA_CALL(get_limit, &limit, FUNCTION_MAX_THREADS, built->function);
    if (ok)
        program->max_work_group = MIN(program->max_work_group, (uint32_t)limit);
    free(binary);
    return ok;
}

void cuda_free_program(struct compute *compute, void *program)
{
    struct cuda_program *built = program;
    if (built->module)
        ((struct cuda *)compute)->runtime.unload_module(built->module);
    free(built);
}

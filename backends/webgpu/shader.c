#include "backends/webgpu/shader.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/message.h"
#include "support/tool.h"
#include "support/web_kit.h"

enum {
    SPIRV_HEADER_WORDS = 5,
    OP_EXECUTION_MODE = 16,
    OP_DECORATE = 71,
    MODE_LOCAL_SIZE = 17,
    DECORATION_BINDING = 33,
};

static const char TRANSLATOR[] = "translator/translate.mjs";
static const char NO_OPTIMIZER[] =
    "spirv-opt, which fixes the kernels' constants, is not installed or not on the PATH (the "
    "package is spirv-tools)";

/* Gives the next instruction of that opcode and second operand, from the word `*at` on. */
static uint32_t *find_instruction(const struct compute_program *program, size_t *at,
                                  uint32_t opcode, uint32_t operand)
{
    uint32_t *words = (void *)program->code;
    while (*at < program->code_bytes / sizeof *words) {
        uint32_t *instruction = words + *at;
        *at += MAX(instruction[0] >> 16, 1);
        if ((instruction[0] & 0xffff) == opcode && instruction[2] == operand)
            return instruction;
    }
    return NULL;
}

uint32_t shader_binding(const struct compute_program *program, uint32_t buffer)
{
    size_t at = SPIRV_HEADER_WORDS;
    for (const uint32_t *found;
         (found = find_instruction(program, &at, OP_DECORATE, DECORATION_BINDING));)
        if (found[3] == FIRST_INPUT_BINDING + buffer)
            return found[3];
    return buffer;
}

/* naga reads only the literal size, which glslang leaves at 1 where a constant gives the size. */
static bool set_work_group(struct compute_program *program, struct error *error)
{
    size_t at = SPIRV_HEADER_WORDS;
    uint32_t *mode = find_instruction(program, &at, OP_EXECUTION_MODE, MODE_LOCAL_SIZE);
    if (!mode)
        return fail(error, "%s states no work-group size", program->spec.source);
    mode[3] = program->spec.work_group;
    return true;
}

/* naga takes no arithmetic on constants, drops the hint to unroll, and cannot load a whole struct
 * that holds an atomic. It also rejects much of what inlining, or -O, would leave. */
static bool specialize(struct compute_program *program, struct error *error)
{
    const struct program_spec *spec = &program->spec;
    char values[256];
    SET_TEXT(values, "0:%u 1:%u", spec->work_group, spec->work_group);
    for (int i = 0; spec->constants[i].name; i++)
        message_append(values, sizeof values, " ", "%d:%d", i + 2, spec->constants[i].value);
    const struct tool optimizer = {
        (char *const[]){"spirv-opt", "--skip-validation", "--preserve-bindings",
                        "--set-spec-const-default-value", values, "--freeze-spec-const",
                        "--fold-spec-const-op-composite", "--eliminate-dead-branches",
                        "--ssa-rewrite", "--eliminate-dead-code-aggressive", "--loop-unroll",
                        "--reduce-load-size=1.1", "--eliminate-dead-code-aggressive", "-", "-o",
                        "-", NULL},
        .missing = NO_OPTIMIZER};
    char *general = program->code;
    program->code = tool_run(&optimizer, general, program->code_bytes, &program->code_bytes, error);
    free(general);
    return program->code;
}

bool shader_check_optimizer(struct error *error)
{
    const struct tool optimizer = {(char *const[]){"spirv-opt", "--version", NULL},
                                   .missing = NO_OPTIMIZER};
    size_t size;
    char *version = tool_run(&optimizer, "", 0, &size, error);
    const bool is_there = version;
    free(version);
    return is_there;
}

static bool has_translator(void)
{
    struct error ignored;
    char path[PATH_MAX];
    return web_kit_find(TRANSLATOR, path, &ignored);
}

bool shader_compose(const struct compute *compute, struct compute_program *program,
                    struct error *error)
{
    SET_TEXT(program->options, "the constants are in the code%s",
             compute->dump_folder && !has_translator()
                 ? "; for WGSL beside it, `make web-kit` installs the translator"
                 : "");
    program->suffix = ".spv";
    return program_load(program, "", "-webgpu.spv", error) && set_work_group(program, error) &&
           specialize(program, error);
}

char *shader_translate(const struct compute_program *program, struct error *error)
{
    char path[PATH_MAX], work_group[16];
    SET_TEXT(work_group, "%u", program->spec.work_group);
    const struct tool translator = {
        (char *const[]){"node", path, work_group, NULL},
        .missing =
            "Node.js, which runs the translator to WGSL, is not installed or not on the PATH"};
    size_t size;
    return web_kit_find(TRANSLATOR, path, error)
               ? tool_run(&translator, program->code, program->code_bytes, &size, error)
               : NULL;
}

bool shader_dump_wgsl(struct compute *compute, struct compute_program *program, struct error *error)
{
    if (!compute->dump_folder || !has_translator())
        return true;
    char *wgsl = shader_translate(program, error);
    const bool ok = wgsl && dump_other_form(compute, program, ".wgsl", wgsl, error);
    free(wgsl);
    return ok;
}

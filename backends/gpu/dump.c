/* Programs as files, for whoever must find a fault in a driver. Each has its code, and a text file
 * that says how it was built and dispatched. */
#include <errno.h>
#include <limits.h>
#include <string.h>

#include "backends/gpu/adapter.h"
#include "support/basics.h"
#include "support/save.h"

struct path {
    char text[PATH_MAX];
};

static struct path path_of(const struct compute *compute, const struct compute_program *program,
                           const char *suffix)
{
    struct path path;
    SET_TEXT(path.text, "%s/%u-%s%s", compute->dump_folder, program->number,
             basename(program->spec.source), suffix);
    return path;
}

void compute_dump_programs(void *device, const char *folder)
{
    ((struct compute *)device)->dump_folder = folder;
}

static bool close_notes(FILE *notes, const char *path, struct error *error)
{
    return (notes && fclose(notes) == 0) ||
           fail(error, "cannot write %s: %s", path, strerror(errno));
}

static void describe_program(FILE *notes, const struct device_info *device,
                             const struct compute_program *program)
{
    const struct program_spec *spec = &program->spec;
    fprintf(notes, "device: %s\ndriver: %s\noptions: %s\nwork-group: %u\n", device->name,
            device->driver, program->options, spec->work_group);
    if (spec->shuffles)
        fprintf(notes, "sub-group: %u\n", device->shuffle_width);
    for (const struct compute_constant *constant = spec->constants; constant->name; constant++)
        fprintf(notes, "constant: %s = %d\n", constant->name, constant->value);
}

bool dump_program(const struct compute *compute, struct compute_program *program,
                  struct error *error)
{
    if (!compute->dump_folder)
        return true;
    program->number = compute->programs ? compute->programs->number + 1 : 1;
    const struct path code = path_of(compute, program, program->suffix),
                      path = path_of(compute, program, ".txt");
    if (!save_bytes(code.text, program->code, program->code_bytes, error))
        return false;
    FILE *notes = fopen(path.text, "w");
    if (notes)
        describe_program(notes, &compute->device, program);
    return close_notes(notes, path.text, error);
}

bool dump_other_form(const struct compute *compute, const struct compute_program *program,
                     const char *suffix, const char *text, struct error *error)
{
    const struct path path = path_of(compute, program, suffix);
    return save_bytes(path.text, text, strlen(text), error);
}

static void describe_dispatch(FILE *notes, const struct compute_command *command)
{
    fprintf(notes, "dispatch: %u work-groups; bytes of the buffers:", command->work_groups);
    for (const struct view *view = command->views; view < command->views + command->view_count;
         view++)
        fprintf(notes, " %zu", view->buffer->bytes - view->offset);
    fputs("; words of the parameters:", notes);
    for (size_t i = 0; i < command->program->spec.parameter_bytes; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, command->parameters + i, sizeof word);
        fprintf(notes, " %u", word);
    }
    fputc('\n', notes);
}

bool dump_dispatches(const struct compute *compute, const struct recording *recording,
                     struct error *error)
{
    for (size_t i = 0; compute->dump_folder && i < recording->count; i++) {
        const struct compute_command *command = &recording->commands[i];
        if (command->kind != COMMAND_DISPATCH)
            continue;
        const struct path path = path_of(compute, command->program, ".txt");
        FILE *notes = fopen(path.text, "a");
        if (notes)
            describe_dispatch(notes, command);
        if (!close_notes(notes, path.text, error))
            return false;
    }
    return true;
}

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/cli/command.h"
#include "support/message.h"
#include "support/save.h"
#include "workloads/words.h"

struct generate_options {
    const char *folder;
    const char *part;
    bool force;
};

/* Visits one file that is to be written. `path` is NULL for standard output. */
typedef bool file_visitor(const struct generate_options *options, const struct input *input,
                          const struct part *part, const char *path, struct error *error);

static const char *part_name_at(size_t position)
{
    for (const struct workload *const *workload = workloads; *workload; workload++)
        for (const struct part *part = (*workload)->parts; part && part->name; part++)
            if (position-- == 0)
                return part->name;
    return NULL;
}

static bool is_wanted(const struct generate_options *options, const struct input *input,
                      const struct part *part)
{
    if (options->part)
        return strcmp(options->part, part->name) == 0;
    return options->folder || part == input->workload->parts;
}

/* The default workload has one input, and its files have the plain names. */
static void name_file(char path[PATH_MAX], const char *folder, const struct input *input,
                      const struct part *part)
{
    char prefix[256] = "";
    if (input->workload != workloads[0])
        SET_TEXT(prefix, "%s-%s%s%llu-", input->workload->name, or_empty(input->problem),
                 input->problem ? "-" : "", (unsigned long long)input->tasks->size);
    if (input->tasks->name &&
        strcmp(workload_field(input->workload, "condition"), "condition") != 0)
        message_append(prefix, sizeof prefix, "", "%g-", input->tasks->condition);
    snprintf(path, PATH_MAX, "%s/%s%s.%s", or_empty(folder), prefix, part->name, part->extension);
}

/* Gives the number of files, or -1 after a failure. */
static int visit_files(const struct agenda *agenda, const struct generate_options *options,
                       file_visitor *visit, struct error *error)
{
    int count = 0;
    for (size_t i = 0; i < agenda->count; i++)
        for (const struct input *input = agenda->items[i].inputs; input; input = input->next)
            for (const struct part *part = input->workload->parts; part && part->name; part++) {
                if (!is_wanted(options, input, part))
                    continue;
                char path[PATH_MAX];
                name_file(path, options->folder, input, part);
                if (!visit(options, input, part, options->folder ? path : NULL, error))
                    return -1;
                count++;
            }
    return count;
}

static bool check_is_new(const struct generate_options *options, const struct input *input,
                         const struct part *part, const char *path, struct error *error)
{
    (void)input, (void)part;
    return !path || options->force || access(path, F_OK) != 0 ||
           fail_input(error, "%s exists; --force replaces it", path);
}

struct part_of_input {
    const struct part *part;
    const struct input *input;
};

static bool print_part(FILE *out, const void *context, struct error *error)
{
    (void)error;
    const struct part_of_input *wanted = context;
    wanted->part->write(wanted->input, out);
    return true;
}

static bool write_part(const struct generate_options *options, const struct input *input,
                       const struct part *part, const char *path, struct error *error)
{
    (void)options;
    const struct content content = {print_part, &(struct part_of_input){part, input}};
    if (!save(path ? path : "-", content, error))
        return false;
    if (path)
        fprintf(stderr, "Wrote %s\n", path);
    return true;
}

static bool write_files(const struct agenda *agenda, const struct generate_options *options,
                        struct error *error)
{
    const int count = visit_files(agenda, options, check_is_new, error);
    if (count < 0)
        return false;
    if (count == 0)
        return fail_input(error, "the chosen workloads have no such files to write");
    if (count > 1 && !options->folder)
        return fail_input(error, "this makes %d files: name a folder for them with -o", count);
    if (options->folder && mkdir(options->folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return fail_input(error, "%s: %s", options->folder, strerror(errno));
    return visit_files(agenda, options, write_part, error) > 0;
}

static bool run_generate(const struct invocation *invocation, struct error *error)
{
    struct generate_options options = *(const struct generate_options *)invocation->options;
    if (options.folder && is_standard_output(options.folder))
        options.folder = NULL;
    if (options.folder && !save_check_folder(options.folder, error))
        return false;

    struct agenda agenda;
    const bool ok =
        agenda_resolve(&agenda, &invocation->workloads, &invocation->given, NULL, error) &&
        agenda_build(&agenda, error) && write_files(&agenda, &options, error);
    agenda_free(&agenda);
    return ok;
}

#define FIELD(name) .offset = offsetof(struct generate_options, name)

static const struct option_spec output_options[] = {
    {"output", 'o', OPTION_PATH, FIELD(folder), .value_name = "DIR",
     .help = "Write the files into this folder (default: -, standard output)."},
    {"part", .kind = OPTION_TEXT, FIELD(part), .value_name = "PART", .choice_at = part_name_at,
     .help = "Write only this (default: all parts into a folder, the first to standard output)."},
    {"force", .kind = OPTION_FLAG, FIELD(force), .help = "Replace files that exist."},
    {0},
};

const struct command generate_command = {
    .name = "generate",
    .position = 50,
    .summary = "Write the generated inputs as files",
    .description =
        "Writes the inputs that 'run' generates from the same options, in the field's own "
        "formats, for other tools to use. They are the same on every machine.",
    .examples = (const char *const[]){"swbench generate --preset paper -o study", NULL},
    .groups = (const struct option_group[]){{"Output", .options = output_options}, {0}},
    .takes = TAKES_ANY_GENERATED,
    .options_size = sizeof(struct generate_options),
    .run = run_generate,
};

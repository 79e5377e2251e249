#include "harness/present/web/web.h"
#include "harness/cli/command.h"
#include "harness/sweep/options.h"
#include "support/basics.h"
#include "support/save.h"

struct web_options {
    const char *folder;
};

static bool run(const struct invocation *invocation, struct error *error)
{
    const char *folder = ((const struct web_options *)invocation->options)->folder;
    if (!folder)
        return fail_input(error, "web needs a folder to write to: give it with -o");
    if (!save_check_folder(folder, error))
        return false;
    struct workload_flags flags = invocation->workloads;
    if (flags.names.count == 0)
        flags.names.values[flags.names.count++] = "all";
    if (!flags.preset)
        flags.preset = "web";

    char path[PATH_MAX];
    SET_TEXT(path, "%s/index.html", folder);
    struct sweep_setup setup; /* so that a preset gives the inputs that it gives `run` */
    struct agenda *agenda = &setup.agenda;
    cJSON *data = cJSON_CreateObject();
    const bool ok =
        sweep_setup_resolve(&setup, &(struct sweep_options){0}, &flags, &invocation->given,
                            error) &&
        web_check_options(agenda, error) && web_check_kit(error) && save_folder(folder, error) &&
        agenda_build(agenda, error) && web_add_jobs(data, agenda, invocation->words, error) &&
        web_add_published(data, invocation->operands, (size_t)invocation->operand_count, error) &&
        web_add_programs(data, agenda, error) && web_write_page(data, path, error);
    cJSON_Delete(data);
    sweep_setup_free(&setup);
    if (ok)
        fprintf(stderr, "Wrote %s\n", path);
    return ok;
}

static const struct option_spec output_options[] = {
    {"output", 'o', OPTION_PATH, .offset = offsetof(struct web_options, folder),
     .value_name = "DIR", .help = "Write index.html into this folder."},
    {0},
};

const struct command web_command = {
    .name = "web",
    .position = 76,
    .summary = "Write a page that runs the workloads in a browser",
    .operands = "[FILE...]",
    .max_operands = INT_MAX,
    .description =
        "Writes one static page, which measures a visitor's GPU through WebGPU, checks each answer "
        "and saves a result file. Here the defaults are --workload all and --preset web. The page "
        "shows the FILEs' results beside the visitor's, or else the published ones.\n"
        "It needs what 'make web-kit' builds, and Node.js and spirv-opt.",
    .examples = (const char *const[]){"swbench web -o site",
                                      "swbench web --preset ci -o site ours.json", NULL},
    .groups = (const struct option_group[]){{"Output", .options = output_options}, {0}},
    .takes = TAKES_ANY_GENERATED,
    .options_size = sizeof(struct web_options),
    .run = run,
};

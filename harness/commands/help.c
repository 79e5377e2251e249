#include "harness/cli/help.h"

#include <string.h>

#include "harness/cli/dispatch.h"
#include "harness/cli/manual.h"

struct help_options {
    const char *format;
};

static bool print_text(const char *command_name, struct error *error)
{
    if (!command_name) {
        help_print_overview();
        return true;
    }
    const struct command *command = command_find(command_name, error);
    if (command)
        help_print_command(command);
    return command != NULL;
}

static bool run_help(const struct invocation *invocation, struct error *error)
{
    const char *format = ((const struct help_options *)invocation->options)->format;
    const char *command_name = invocation->operand_count > 0 ? invocation->operands[0] : NULL;
    if (strcmp(format, "text") == 0)
        return print_text(command_name, error);
    if (command_name)
        return fail_input(error, "--format %s covers every command, so name none", format);

    if (strcmp(format, "man") == 0)
        manual_print_man_page();
    else if (strcmp(format, "markdown") == 0)
        manual_print_markdown();
    else
        manual_print_bash_completion();
    return true;
}

static const struct option_spec options[] = {
    {
        .name = "format",
        .kind = OPTION_TEXT,
        .offset = offsetof(struct help_options, format),
        .value_name = "NAME",
        .help = "What to print (default text).",
        .choices = (const char *const[]){"text", "man", "markdown", "bash", NULL},
    },
    {0},
};

const struct command help_command = {
    .name = "help",
    .position = 1000,
    .summary = "Describe the commands",
    .operands = "[COMMAND]",
    .max_operands = 1,
    .description = "Lists the commands or describes one. The other formats are the man page, "
                   "the command reference and completion for bash.",
    .examples =
        (const char *const[]){"swbench help run", "source <(swbench help --format bash)", NULL},
    .groups = (const struct option_group[]){{"Options", .options = options}, {0}},
    .defaults = &(const struct help_options){.format = "text"},
    .options_size = sizeof(struct help_options),
    .run = run_help,
};

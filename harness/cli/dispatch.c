#include "harness/cli/dispatch.h"

#include <stdio.h>
#include <string.h>

#include "harness/cli/help.h"
#include "harness/cli/parser.h"
#include "support/message.h"
#include "support/version.h"

static void list_commands(char *names, size_t size)
{
    for (const struct command *const *command = commands; *command; command++)
        message_append(names, size, ", ", "%s", (*command)->name);
}

const struct command *command_find(const char *name, struct error *error)
{
    for (const struct command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;

    char names[256] = "";
    list_commands(names, sizeof names);
    error_set(error, ERROR_INPUT, "unknown command '%.100s'; the commands are %s", name, names);
    return NULL;
}

static bool run_command(const struct command *command, int argc, char **argv, struct error *error)
{
    struct command_line line;
    if (!command_line_parse(&line, command, argc, argv, error))
        return false;

    bool ok = true;
    if (line.wants_help)
        help_print_command(command);
    else
        ok = command->run(&line.invocation, error);
    command_line_free(&line);
    return ok;
}

bool dispatch(int argc, char **argv, struct error *error)
{
    if (argc < 2) {
        char names[256] = "";
        list_commands(names, sizeof names);
        return fail_input(error, "no command given; the commands are %s", names);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("swbench %s (commit %.12s)\n", version.number,
               version.commit ? version.commit : "unknown");
        return true;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        help_print_overview();
        return true;
    }
    const struct command *command = command_find(argv[1], error);
    return command && run_command(command, argc, argv, error);
}

/* Reads a command line as a command's tables describe it. Options and operands may be mixed. Of an
 * option given twice the last value counts, with a warning, but a list takes the items of both. */
#pragma once

#include "harness/cli/command.h"

struct command_line {
    struct invocation invocation;
    bool wants_help; /* then the rest of the line was not read */
    char **copy;     /* of the words after the program's name; options point into it */
};

/* `argv[1]` is the command's name; `argv` is borrowed. On failure nothing is left to free. */
bool command_line_parse(struct command_line *line, const struct command *command, int argc,
                        char **argv, struct error *error);
void command_line_free(struct command_line *line);

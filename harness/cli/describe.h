/* The wording that --help, the man page and the command reference share. */
#pragma once

#include "harness/cli/command.h"
#include "workloads/words.h"

struct phrase describe_program(void);
extern const char exit_status_summary[];

/* The command that is listed after `previous`: the first after NULL, and NULL after the last. */
const struct command *command_after(const struct command *previous);

/* "swbench plot [OPTION...] FILE..." */
struct phrase describe_usage(const struct command *command);

/* "-o, --output FILE" */
struct phrase describe_spelling(const struct option_spec *option);

/* The option's help, and its choices. */
struct phrase describe_meaning(const struct option_spec *option);

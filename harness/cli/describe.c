#include "harness/cli/describe.h"

#include <string.h>

#include "support/basics.h"
#include "support/message.h"

struct phrase describe_program(void)
{
    struct phrase summary;
    SET_TEXT(summary.text,
             "swbench runs one %s on each device, through each API, verifies the %s and reports "
             "the speed.",
             workloads[0]->title, workload_phrase(workloads[0], "{answers}").text);
    return summary;
}

const char exit_status_summary[] =
    "The exit status is 0 for success; 1 for a regression, a wrong answer or another failure; "
    "2 for bad usage or input. Data goes to standard output and messages to standard error.";

static bool precedes(const struct command *a, const struct command *b)
{
    return a->position != b->position ? a->position < b->position : strcmp(a->name, b->name) < 0;
}

const struct command *command_after(const struct command *previous)
{
    const struct command *next = NULL;
    for (const struct command *const *command = commands; *command; command++)
        if ((!previous || precedes(previous, *command)) && (!next || precedes(*command, next)))
            next = *command;
    return next;
}

struct phrase describe_usage(const struct command *command)
{
    struct phrase usage;
    SET_TEXT(usage.text, "swbench %s%s", command->name, command->groups ? " [OPTION...]" : "");
    if (command->operands)
        message_append(usage.text, sizeof usage.text, " ", "%s", command->operands);
    return usage;
}

struct phrase describe_spelling(const struct option_spec *option)
{
    struct phrase spelling = {""};
    if (option->letter)
        SET_TEXT(spelling.text, "-%c", option->letter);
    message_append(spelling.text, sizeof spelling.text, ", ", "--%s", option->name);
    if (option->kind != OPTION_FLAG)
        message_append(spelling.text, sizeof spelling.text, " ", "%s", option->value_name);
    return spelling;
}

struct phrase describe_meaning(const struct option_spec *option)
{
    struct phrase meaning, choices = {""};
    SET_TEXT(meaning.text, "%s", option->help);
    for (size_t i = 0; option_choice(option, i); i++)
        message_append(choices.text, sizeof choices.text, ", ", "%s", option_choice(option, i));
    if (choices.text[0])
        message_append(meaning.text, sizeof meaning.text, " ", "Choices: %s.", choices.text);
    return meaning;
}

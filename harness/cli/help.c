#include "harness/cli/help.h"

#include <stdio.h>
#include <string.h>

#include "harness/cli/describe.h"

enum {
    PAGE_WIDTH = 80,
    COMMAND_COLUMN = 12,
    OPTION_COLUMN = 26,
};

/* Breaks lines between words. The cursor is already at `indent`. */
static void print_wrapped(const char *text, int indent)
{
    int column = indent;
    while (*text) {
        const int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > PAGE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n')
            column = printf("\n%*s", indent, "") - 1;
        if (*text)
            text++;
    }
    putchar('\n');
}

static void print_entry(const char *term, const char *meaning, int column)
{
    const int used = printf("  %s", term);
    if (used + 2 > column)
        printf("\n%*s", column, "");
    else
        printf("%*s", column - used, "");
    print_wrapped(meaning, column);
}

void help_print_overview(void)
{
    puts("Usage: swbench COMMAND [OPTION...]\n"
         "       swbench COMMAND --help\n"
         "       swbench --version\n");
    print_wrapped(describe_program().text, 0);
    puts("\nCommands:");
    for (const struct command *command = NULL; (command = command_after(command));)
        print_entry(command->name, command->summary, COMMAND_COLUMN);
    putchar('\n');
    print_wrapped(exit_status_summary, 0);
}

void help_print_command(const struct command *command)
{
    printf("Usage: %s\n\n", describe_usage(command).text);
    print_wrapped(command->description, 0);
    const struct group_list groups = command_groups(command);
    for (const struct listed_group *group = groups.items; group->options; group++) {
        printf("\n%s:\n", group->title);
        for (const struct option_spec *option = next_flag(group->options); option;
             option = next_flag(option + 1))
            print_entry(describe_spelling(option).text, describe_meaning(option).text,
                        OPTION_COLUMN);
    }
    puts("\nExamples:");
    for (size_t i = 0; command_example(command, i); i++)
        printf("  %s\n", command_example(command, i));
}

/* docs/commands.md. */
#include <stdio.h>
#include <string.h>

#include "harness/cli/describe.h"
#include "harness/cli/manual.h"

/* A bar ends a table's cell even inside a code span. */
static void print_text(const char *text)
{
    bool is_code = false;
    for (const char *c = text; *c; c++) {
        is_code ^= *c == '`';
        if (*c == '|' || (!is_code && strchr("\\*<[", *c)))
            putchar('\\');
        putchar(*c);
    }
}

static void print_group(const struct listed_group *group)
{
    printf("\n| %s | |\n|---|---|\n", group->title);
    for (const struct option_spec *option = next_flag(group->options); option;
         option = next_flag(option + 1)) {
        printf("| `%s` | ", describe_spelling(option).text);
        print_text(describe_meaning(option).text);
        puts(" |");
    }
}

static void print_command(const struct command *command)
{
    printf("\n## %s\n\n`%s`\n\n", command->name, describe_usage(command).text);
    print_text(command->description);
    puts("\n\n```sh");
    for (size_t i = 0; command_example(command, i); i++)
        puts(command_example(command, i));
    puts("```");
    const struct group_list groups = command_groups(command);
    for (const struct listed_group *group = groups.items; group->options; group++)
        print_group(group);
}

void manual_print_markdown(void)
{
    puts("<!-- `make docs` writes this page from the tables in harness/commands/. -->\n"
         "# Commands\n\n"
         "| Command | Does |\n|---|---|");
    for (const struct command *command = NULL; (command = command_after(command));) {
        printf("| [`%s`](#%s) | ", command->name, command->name);
        print_text(command->summary);
        puts(" |");
    }
    printf("\n%s\n", exit_status_summary);
    for (const struct command *command = NULL; (command = command_after(command));)
        print_command(command);
}

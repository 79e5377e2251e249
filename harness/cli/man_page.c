#include <stdio.h>

#include "harness/cli/describe.h"
#include "harness/cli/manual.h"
#include "support/version.h"

/* As one paragraph that roff neither obeys nor beautifies, so that examples can be pasted. */
static void print_text(const char *text)
{
    if (*text == '.')
        fputs("\\&", stdout);
    for (const char *c = text; *c; c++)
        switch (*c) {
        case '\\':
            fputs("\\e", stdout);
            break;
        case '-':
            fputs("\\-", stdout);
            break;
        case '\'':
            fputs("\\(aq", stdout);
            break;
        case '`':
            fputs("\\(ga", stdout);
            break;
        case '\n':
            fputs("\n.br\n\\&", stdout);
            break;
        default:
            putchar(*c);
        }
    putchar('\n');
}

static void print_bold(const char *text)
{
    puts(".B");
    print_text(text);
}

static void print_command(const struct command *command)
{
    printf(".SS %s\n", command->name);
    print_bold(describe_usage(command).text);
    puts(".PP");
    print_text(command->description);
    const struct group_list groups = command_groups(command);
    for (const struct listed_group *group = groups.items; group->options; group++) {
        puts(".PP\n.I");
        print_text(group->title);
        for (const struct option_spec *option = next_flag(group->options); option;
             option = next_flag(option + 1)) {
            puts(".TP");
            print_bold(describe_spelling(option).text);
            print_text(describe_meaning(option).text);
        }
    }
    puts(".PP\n.I Examples\n.RS\n.EX");
    for (size_t i = 0; command_example(command, i); i++)
        print_text(command_example(command, i));
    puts(".EE\n.RE");
}

void manual_print_man_page(void)
{
    printf(".TH SWBENCH 1 \"\" \"swbench %s\"\n", version.number);
    puts(".SH NAME\n"
         "swbench \\- benchmark one computation across devices and APIs\n"
         ".SH SYNOPSIS");
    print_bold("swbench COMMAND [OPTION...]");
    puts(".br");
    print_bold("swbench --help | --version");
    puts(".SH DESCRIPTION");
    print_text(describe_program().text);
    puts(".SH COMMANDS");
    for (const struct command *command = NULL; (command = command_after(command));)
        print_command(command);
    puts(".SH EXIT STATUS");
    print_text(exit_status_summary);
}

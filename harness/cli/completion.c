/* completion.bash, followed by the tables that it reads. Names and choices are plain words. */
#include <stdio.h>

#include "harness/cli/describe.h"
#include "harness/cli/manual.h"
#include "support/assets.h"

static void print_values(const struct command *command, const struct option_spec *option)
{
    printf("    '%s --%s'", command->name, option->name);
    if (option->letter)
        printf(" | '%s -%c'", command->name, option->letter);
    printf(") echo %s", option_is_path(option) ? "files" : "words");
    for (size_t i = 0; option_choice(option, i); i++)
        printf(" %s", option_choice(option, i));
    puts(" ;;");
}

static void print_command(const struct command *command)
{
    printf("    '%s -') echo words", command->name);
    const struct group_list groups = command_groups(command);
    for (const struct listed_group *group = groups.items; group->options; group++)
        for (const struct option_spec *option = next_flag(group->options); option;
             option = next_flag(option + 1))
            printf(" --%s", option->name);
    puts(" --help ;;");

    for (const struct listed_group *group = groups.items; group->options; group++)
        for (const struct option_spec *option = next_flag(group->options); option;
             option = next_flag(option + 1))
            if (option->kind != OPTION_FLAG)
                print_values(command, option);
    if (command->max_operands > 0)
        printf("    '%s operand') echo files ;;\n", command->name);
}

void manual_print_bash_completion(void)
{
    fputs(asset_find("harness/cli/completion.bash")->data, stdout);
    fputs("\n_swbench_choices() {\n"
          "    case $1 in\n"
          "    command | 'help operand') echo words",
          stdout);
    for (const struct command *command = NULL; (command = command_after(command));)
        printf(" %s", command->name);
    puts(" ;;\n    -) echo words --help --version ;;");
    for (const struct command *command = NULL; (command = command_after(command));)
        print_command(command);
    puts("    esac\n}");
}

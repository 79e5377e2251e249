#include "harness/cli/command.h"

#include <string.h>

static struct listed_group *add_groups(struct listed_group *next, const struct option_group *groups,
                                       int owner, const struct command *command)
{
    const bool names_owner = owner >= 0 && command->takes;
    for (const struct option_group *group = groups; group && group->options; group++) {
        if (group->names_input_files && command->takes == TAKES_ANY_GENERATED)
            continue;
        *next = (struct listed_group){"", group->options, group->offset, owner};
        SET_TEXT(next->title, "%s%s%s", group->title, names_owner ? ", for " : "",
                 names_owner ? workloads[owner]->name : "");
        next++;
    }
    return next;
}

struct group_list command_groups(const struct command *command)
{
    static const struct option_group choice[] = {{"Workload", .options = workload_choice_options},
                                                 {0}};
    static const struct option_group preset[] = {{"Preset", .options = preset_options}, {0}};
    struct group_list list = {0};
    struct listed_group *next = list.items;
    if (command->takes) {
        next = add_groups(next, command->groups, OWNER_COMMAND, command);
        next = add_groups(next, choice, OWNER_WORKLOAD_FLAGS, command);
        next = add_groups(next, preset, OWNER_WORKLOAD_FLAGS, command);
    }
    for (int i = 0; workloads[i]; i++)
        if (command->takes || command->workload == workloads[i])
            next = add_groups(next, workloads[i]->groups, i, command);
    if (command->workload)
        next = add_groups(next, preset, OWNER_WORKLOAD_FLAGS, command);
    if (!command->takes)
        add_groups(next, command->groups, OWNER_COMMAND, command);
    return list;
}

const struct option_spec *next_flag(const struct option_spec *option)
{
    while (option->name && !option_has_flag(option))
        option++;
    return option->name ? option : NULL;
}

const char *command_example(const struct command *command, size_t position)
{
    for (const char *const *example = command->examples; *example; example++)
        if (position-- == 0)
            return *example;
    char opening[64];
    SET_TEXT(opening, "swbench %s ", command->name);
    for (const struct workload *const *workload = workloads; *workload; workload++)
        for (const char *const *example = (*workload)->examples; example && *example; example++)
            if (strncmp(*example, opening, strlen(opening)) == 0 && position-- == 0)
                return *example;
    return NULL;
}

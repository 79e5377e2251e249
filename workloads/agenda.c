#include "workloads/agenda.h"

#include <string.h>

#include "support/json.h"
#include "support/message.h"
#include "support/save.h"
#include "workloads/words.h"

/* The largest that a JSON number holds exactly in every reader. */
#define WHOLE_MAX 999999999999999.0

/* Each workload's name, and then "all". */
static const char *workload_choice_at(size_t position)
{
    size_t count = 0;
    while (workloads[count])
        count++;
    return position < count ? workloads[position]->name : position == count ? "all" : NULL;
}

#define FIELD(name) .offset = offsetof(struct workload_flags, name)

const struct option_spec workload_choice_options[] = {
    {"workload", .kind = OPTION_TEXT_LIST, FIELD(names), .value_name = "NAMES",
     .help = "What to compute (default: the first).", .choice_at = workload_choice_at},
    {"problem", .kind = OPTION_TEXT_LIST, FIELD(common.problems), .value_name = "NAMES",
     .help = "The generated problems, of a workload that has several (default: the preset's).",
     .key = "problem"},
    {"size", .kind = OPTION_NUMBER_LIST, FIELD(common.sizes), .value_name = "LIST",
     .help = "Their sizes, in the workload's own terms (default: the preset's).", .key = "size",
     .lowest = 1, .highest = WHOLE_MAX, .sets_work = true},
    {0},
};

const struct option_spec preset_options[] = {
    {"preset", .kind = OPTION_NAME_OR_PATH, FIELD(preset), .value_name = "PRESET",
     .help = "quick, ci, paper, web or a JSON file; other options override it (default: quick)."},
    {"seed", .kind = OPTION_NUMBER, FIELD(common.seed), .value_name = "N",
     .help = "The generator's seed (default: 1).", .key = "seed", .highest = WHOLE_MAX},
    {0},
};

static bool has_problem(const struct workload *workload, const char *name, const char **spelling)
{
    const struct option_spec problems = {.choices = workload->problems};
    struct error ignored;
    return workload->problems && option_choose(&problems, name, spelling, &ignored);
}

/* Each name must be some workload's. One that has none of them keeps its default problems. */
static bool check_problems(const struct agenda_item *items, size_t count,
                           const struct text_list *names, struct error *error)
{
    char known[512] = "";
    for (const struct agenda_item *item = items; item < items + count; item++)
        for (const char *const *name = item->workload->problems; name && *name; name++)
            message_append(known, sizeof known, ", ", "%s", *name);
    for (size_t i = 0; i < names->count; i++) {
        const char *spelling;
        bool is_known = false;
        for (const struct agenda_item *item = items; item < items + count; item++)
            is_known |= has_problem(item->workload, names->values[i], &spelling);
        if (!is_known)
            return fail_input(error, "there is no problem '%.100s'; the chosen workloads have %s",
                              names->values[i], known[0] ? known : "none to choose from");
    }
    return true;
}

/* Keeps the workload's own among the names; if there are none, it leaves the problems as they are.
 */
static void choose_problems(struct agenda_item *item, struct text_list names)
{
    struct text_list own = {0};
    for (size_t i = 0; i < names.count; i++)
        own.count += has_problem(item->workload, names.values[i], &own.values[own.count]);
    if (own.count > 0)
        item->common.problems = own;
}

static bool apply_preset(struct agenda *agenda, struct agenda_item *item,
                         const struct workload_flags *flags, const struct given_flags *given,
                         struct error *error)
{
    static const struct option_group shared[] = {
        {.options = workload_choice_options}, {.options = preset_options}, {0}};
    const struct workload *workload = item->workload;
    struct workload_flags merged = *flags;
    merged.common.problems.count = 0;
    if (!flag_is_given(given, "seed"))
        merged.common.seed = 1;

    /* --problem may be meant for another workload, so it does not displace the preset's. */
    struct given_flags displacing = {0};
    for (size_t i = 0; i < given->count; i++)
        if (strcmp(given->specs[i]->name, "problem") != 0)
            displacing.specs[displacing.count++] = given->specs[i];

    const struct preset_target targets[] = {
        {shared, &merged, KEYS_ALL}, {workload->groups, item->options, KEYS_WITH_FLAGS}, {0}};
    if (!preset_apply(&agenda->preset, workload_section(agenda->preset.document, workload->name),
                      targets, &displacing, error))
        return false;
    if (!check_problems(item, 1, &merged.common.problems, error)) {
        error_prefix(error, "%s: %s", agenda->preset.name, workload->name);
        return false;
    }
    item->common = merged.common;
    choose_problems(item, merged.common.problems);
    choose_problems(item, flags->common.problems);
    return true;
}

/* A flag of a workload that does not run would have no effect, and its user would not know. */
static bool check_unused(const struct workload *workload, const struct given_flags *given,
                         struct error *error)
{
    for (const struct option_group *group = workload->groups; group && group->options; group++)
        for (const struct option_spec *option = group->options; option->name; option++)
            if (flag_is_given(given, option->name))
                return fail_input(error, "--%s is for %s, which --workload does not name",
                                  option->name, workload->name);
    return true;
}

/* A workload's options that have no flag shape the sweep, and stand in that section. */
static bool apply_sweep(const struct agenda *agenda, const struct workload_flags *flags,
                        const struct given_flags *given, const struct preset_target *sweep,
                        struct error *error)
{
    struct preset_target targets[WORKLOADS_MAX + 2] = {*sweep};
    for (size_t i = 0; workloads[i]; i++)
        targets[i + 1] =
            (struct preset_target){workloads[i]->groups, flags->own[i], KEYS_WITHOUT_FLAGS};
    return preset_apply(&agenda->preset, json_member(agenda->preset.document, "sweep"), targets,
                        given, error);
}

bool agenda_resolve(struct agenda *agenda, const struct workload_flags *flags,
                    const struct given_flags *given, const struct preset_target *sweep,
                    struct error *error)
{
    agenda->typed_flags = flags->typed;
    agenda->count = 0;
    if (!preset_load(&agenda->preset, flags->preset ? flags->preset : "quick", error))
        return false;
    for (size_t i = 0; workloads[i]; i++) {
        const bool is_chosen = text_list_has(&flags->names, workloads[i]->name) ||
                               text_list_has(&flags->names, "all") ||
                               (flags->names.count == 0 && i == 0);
        struct agenda_item item = {workloads[i], .options = flags->own[i]};
        if (is_chosen ? !apply_preset(agenda, &item, flags, given, error)
                      : !check_unused(workloads[i], given, error))
            return false;
        if (is_chosen)
            agenda->items[agenda->count++] = item;
    }
    if (check_problems(agenda->items, agenda->count, &flags->common.problems, error))
        return !sweep || apply_sweep(agenda, flags, given, sweep, error);
    error_prefix(error, "--problem");
    return false;
}

bool agenda_build(struct agenda *agenda, struct error *error)
{
    for (struct agenda_item *item = agenda->items; item < agenda->items + agenda->count; item++) {
        for (const char *const *name = item->common.problems.count ? NULL
                                                                   : item->workload->problems;
             name && *name; name++)
            item->common.problems.values[item->common.problems.count++] = *name;
        if (!item->workload->build(&item->common, item->options, &item->inputs, error))
            return false;
    }
    return true;
}

void agenda_free(struct agenda *agenda)
{
    for (size_t i = 0; i < agenda->count; i++)
        inputs_free(agenda->items[i].inputs);
    preset_free(&agenda->preset);
}

const struct input *agenda_inputs(const struct agenda *agenda, const struct workload *workload)
{
    const struct agenda_item *item = agenda->items;
    while (item->workload != workload)
        item++;
    return item->inputs;
}

static bool option_names_file(const struct option_spec *option, const void *field, const char *path)
{
    if (option->kind != OPTION_PATH_LIST)
        return option_is_path(option) && is_same_file(path, *(const char *const *)field);
    const struct text_list *paths = field;
    for (size_t i = 0; i < paths->count; i++)
        if (is_same_file(path, paths->values[i]))
            return true;
    return false;
}

static bool item_reads(const struct agenda_item *item, const char *path)
{
    const struct option_group *groups = item->workload->groups;
    for (const struct option_group *group = groups; group && group->options; group++)
        for (const struct option_spec *option = group->options; option->name; option++) {
            const void *field = (const char *)item->options + group->offset + option->offset;
            if (option_names_file(option, field, path))
                return true;
        }
    return false;
}

bool agenda_reads(const struct agenda *agenda, const char *path)
{
    for (size_t i = 0; i < agenda->count; i++)
        if (item_reads(&agenda->items[i], path))
            return true;
    return is_same_file(path, agenda->preset.name);
}

void agenda_describe(const struct agenda *agenda, cJSON *holder)
{
    cJSON *others = NULL;
    for (size_t i = 0; i < agenda->count; i++) {
        const struct agenda_item *item = &agenda->items[i];
        if (item->workload != workloads[0] && !others)
            others = cJSON_AddObjectToObject(holder, "workloads");
        cJSON *description = others ? cJSON_AddObjectToObject(others, item->workload->name)
                                    : cJSON_AddObjectToObject(holder, "workload");
        json_add_text(description, "preset", agenda->preset.name);
        cJSON_AddNumberToObject(description, "seed", (double)item->common.seed);
        if (item->workload->describe)
            item->workload->describe(item->options, item->inputs, description);
    }
}

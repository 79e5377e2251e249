#include <string.h>

#include "support/memory.h"
#include "web/engine/engine.h"

#define COMMON(member) .offset = offsetof(struct problem_options, member)

static const struct option_spec common_options[] = {
    {"problem", .kind = OPTION_TEXT_LIST, COMMON(problems)},
    {"size", .kind = OPTION_NUMBER_LIST, COMMON(sizes)},
    {"seed", .kind = OPTION_NUMBER, COMMON(seed)},
    {0},
};

static const struct option_spec *find_option(const struct option_spec *option, const char *name)
{
    while (option->name && strcmp(option->name, name) != 0)
        option++;
    return option->name ? option : NULL;
}

static bool store(struct request *request, const char *name, char *value, struct error *error)
{
    const struct option_spec *option = find_option(common_options, name);
    if (option)
        return option_store(option, value, true, (char *)&request->common + option->offset, error);
    for (const struct option_group *group = request->workload->groups; group && group->options;
         group++)
        if ((option = find_option(group->options, name)))
            return option_store(option, value, true,
                                (char *)request->options + group->offset + option->offset, error);
    return fail(error, "the engine knows no option %s", name);
}

static bool choose_workload(struct request *request, const char *name, struct error *error)
{
    const struct workload *workload = request->workload = workload_named(name);
    if (!workload->build)
        return fail(error, "the engine knows no workload %s", name);
    request->options = allocate(1, workload->options_size, error);
    if (request->options && workload->defaults)
        memcpy(request->options, workload->defaults, workload->options_size);
    return request->options;
}

bool request_read(struct request *request, char *text, struct error *error)
{
    bool ok = true;
    for (char *value; ok && (value = strsep(&text, "\n")) && *value;) {
        const char *name = strsep(&value, " ");
        if (!request->workload) {
            ok = choose_workload(request, value, error);
        } else if (strcmp(name, "task") != 0) {
            ok = store(request, name, value, error);
        } else if (request->task_count < LIST_MAX) {
            const char *id = strsep(&value, " ");
            request->tasks[request->task_count++] = (struct wanted_task){id, or_empty(value)};
        }
    }
    return ok;
}

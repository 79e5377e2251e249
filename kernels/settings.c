#include "kernels/settings.h"

#include <string.h>

#include "support/basics.h"
#include "support/message.h"

const struct tunable_info tunable_infos[TUNABLE_COUNT] = {
    [TUNABLE_WORK_GROUP] = {"work_group", .flag = "work-group"},
    [TUNABLE_LANES] = {"lanes", "lanes", .is_count = true, .fits_in_previous = true},
    [TUNABLE_ROWS] = {"rows", "rows", .is_count = true, .follows_previous = true,
                      .is_jagged = true},
    [TUNABLE_THREADS] = {"threads", "threads", .is_count = true, .lists_its_limit = true},
    [TUNABLE_GROUPS] = {"groups", "groups", .is_count = true, .is_late = true},
};

int settings_order(const struct settings *a, const struct settings *b)
{
    int order = strcmp(a->kernel, b->kernel);
    order = order ? order : strcmp(settings_path(a), settings_path(b));
    for (int tunable = 0; !order && tunable < TUNABLE_COUNT; tunable++)
        order = COMPARE(a->tunables[tunable], b->tunables[tunable]);
    return order;
}

const char *settings_path(const struct settings *settings)
{
    return settings->exchange[0] ? settings->exchange : settings->isa;
}

static void append_tunables(struct settings_text *text, const int *tunables, bool counts_first)
{
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
        const char *name = tunable_infos[tunable].flag;
        const int value = tunables[tunable], letters = (int)strlen(name) - (value == 1);
        if (value && counts_first && tunable_infos[tunable].is_count)
            message_append(text->text, sizeof text->text, "", ", %d %.*s", value, letters, name);
        else if (value)
            message_append(text->text, sizeof text->text, "", ", %s %d", name, value);
    }
}

struct settings_text settings_describe(const struct settings *settings)
{
    struct settings_text text;
    SET_TEXT(text.text, "%s", settings->kernel);
    const char *path = settings_path(settings);
    if (path[0] && strcmp(path, settings->kernel) != 0)
        message_append(text.text, sizeof text.text, " ", "%s", path);
    append_tunables(&text, settings->tunables, true);
    return text;
}

struct settings_text tunables_describe(const int *tunables)
{
    struct settings_text text = {""};
    append_tunables(&text, tunables, false);
    return text;
}

struct kernel_info *kernel_add(struct kernel_list *kernels, const char *name, const char *summary)
{
    struct kernel_info *kernel = &kernels->items[kernels->count++];
    SET_TEXT(kernel->name, "%s", name);
    SET_TEXT(kernel->summary, "%s", summary);
    return kernel;
}

void kernel_offer_work_groups(struct kernel_info *kernel, const struct device_info *device)
{
    int *choices = kernel->choices[TUNABLE_WORK_GROUP];
    for (int size = 32; size <= MIN(device->max_work_group, 1024); size *= 2)
        *choices++ = size;
}

bool settings_choose_only_kernel(struct settings *settings, const char *name, struct error *error)
{
    if (settings->kernel[0] && strcmp(settings->kernel, name) != 0)
        return fail_unsupported(error, "no kernel named %s; there is only %s", settings->kernel,
                                name);
    SET_TEXT(settings->kernel, "%s", name);
    settings->isa[0] = '\0';
    return true;
}

bool settings_choose_form(struct settings *settings, bool *is_naive, struct error *error)
{
    if (!settings->kernel[0])
        SET_TEXT(settings->kernel, "portable");
    *is_naive = strcmp(settings->kernel, "naive") == 0;
    return *is_naive || strcmp(settings->kernel, "portable") == 0 ||
           fail_unsupported(error, "no kernel named %s; choose portable or naive",
                            settings->kernel);
}

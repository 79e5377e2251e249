#include "harness/devices/names.h"

#include <ctype.h>
#include <string.h>

#include "support/basics.h"

#define VIA " via "

/* The version starts at the first later word that starts with a digit: "radv Mesa 24.0.5". */
static size_t length_before_version(const char *driver)
{
    size_t length = 0;
    while (driver[length] && !(driver[length] == ' ' && isdigit((unsigned char)driver[length + 1])))
        length++;
    return length;
}

static bool differ_only_in_version(const char *a, const char *b)
{
    const size_t length = length_before_version(a);
    return length == length_before_version(b) && strncmp(a, b, length) == 0;
}

static bool are_rivals(const struct device *a, const struct device *b)
{
    return a->backend == b->backend && strcmp(a->id, b->id) == 0 &&
           strcmp(a->info.driver, b->info.driver) != 0 &&
           strcmp(names_model(a->info.name, a->info.driver).text,
                  names_model(b->info.name, b->info.driver).text) == 0;
}

void names_tell_drivers_apart(struct device *devices, size_t count)
{
    for (struct device *device = devices; device < devices + count; device++) {
        struct device_info *info = &device->info;
        size_t shown = 0;
        for (const struct device *other = devices; other < devices + count; other++)
            if (are_rivals(device, other))
                shown = differ_only_in_version(info->driver, other->info.driver)
                            ? strlen(info->driver)
                            : MAX(shown, length_before_version(info->driver));
        const size_t end = strlen(info->name);
        if (shown > 0)
            snprintf(info->name + end, sizeof info->name - end, VIA "%.*s", (int)shown,
                     info->driver);
    }
}

struct model_name names_model(const char *name, const char *driver)
{
    struct model_name model = {""};
    memccpy(model.text, name, '\0', sizeof model.text - 1);
    for (char *via = model.text; driver && (via = strstr(via, VIA)); via++)
        if (strncmp(via + strlen(VIA), driver, strlen(via + strlen(VIA))) == 0) {
            *via = '\0';
            break;
        }
    return model;
}

static bool has_version(const char *text)
{
    for (const char *dot = text; (dot = strchr(dot + 1, '.'));)
        if (isdigit((unsigned char)dot[-1]) && isdigit((unsigned char)dot[1]))
            return true;
    return false;
}

static bool is_pocl(const char *driver)
{
    return driver && strstr(driver, "Portable Computing Language");
}

/* PoCL starts a name with its own word for the device and LLVM's for the CPU, and both change. */
static const char *skip_pocl_prefix(const char *name)
{
    for (size_t length;
         name[length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")] == '-';)
        name += length + 1;
    return name;
}

struct model_name names_lasting(const char *name, const char *driver)
{
    struct model_name model = names_model(is_pocl(driver) ? skip_pocl_prefix(name) : name, driver);
    char *details = strstr(model.text, " (");
    if (details && has_version(details))
        *details = '\0';
    return model;
}

/* A driver that has no name starts with its version. */
static const char *without_bare_version(const char *driver)
{
    return driver && !isdigit((unsigned char)*driver) ? driver : "";
}

bool names_same_driver(const char *a, const char *b)
{
    return differ_only_in_version(without_bare_version(a), without_bare_version(b));
}

struct model_name names_across_versions(const char *name, const char *driver)
{
    const struct model_name model = names_model(name, driver);
    const struct model_name lasting = names_lasting(name, driver);
    const char *via = name + strlen(model.text);
    struct model_name followed;
    if (strcmp(model.text, lasting.text) == 0)
        SET_TEXT(followed.text, "%.255s", name);
    else if (is_pocl(driver))
        SET_TEXT(followed.text, "PoCL on %.180s%.60s", lasting.text, via);
    else
        SET_TEXT(followed.text, "%.180s (any version)%.60s", lasting.text, via);
    return followed;
}

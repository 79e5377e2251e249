#include "harness/results/identity.h"

#include <string.h>

#include "support/message.h"

int device_order(const struct record *a, const struct record *b)
{
    const int order = strcmp(a->device.name, b->device.name);
    return order ? order : COMPARE(a->device.ordinal, b->device.ordinal);
}

struct device_title device_title(const struct record *record)
{
    return device_title_as(record->device.name, record);
}

struct device_title device_title_as(const char *name, const struct record *record)
{
    struct device_title title;
    SET_TEXT(title.text, "%.480s", name);
    if (record->device.ordinal > 1)
        message_append(title.text, sizeof title.text, " ", "#%d", record->device.ordinal);
    return title;
}

bool same_backend_and_device(const struct record *a, const struct record *b)
{
    return strcmp(a->backend, b->backend) == 0 && device_order(a, b) == 0;
}

struct settings settings_used(const struct record *record)
{
    struct settings settings = {0};
    SET_TEXT(settings.kernel, "%s", or_empty(record->kernel));
    SET_TEXT(settings.isa, "%s", or_empty(record->isa));
    SET_TEXT(settings.exchange, "%s", or_empty(record->exchange));
    memcpy(settings.tunables, record->tunables, sizeof settings.tunables);
    return settings;
}

struct settings settings_requested(const struct record *record)
{
    struct settings settings = {0};
    SET_TEXT(settings.kernel, "%s",
             record->is_default_kernel || !record->kernel ? "auto" : record->kernel);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        settings.tunables[tunable] = record->is_default[tunable] ? 0 : record->tunables[tunable];
    return settings;
}

#include "harness/analysis/tracking/identity.h"

#include <inttypes.h>
#include <string.h>

#include "support/basics.h"
#include "support/json.h"

struct identity identity_of(const struct record *record, const struct results *results,
                            struct identity_rules rules)
{
    struct identity identity = {record, .settings = settings_requested(record)};
    identity.device = rules.spans_versions
                          ? names_across_versions(record->device.name, record->device.driver)
                          : names_model(record->device.name, NULL);
    const char *asked = json_text(results_find_run(results, record->run)->method, "isa");
    const struct settings used = settings_used(record);
    if (rules.isa == ISA_USED)
        SET_TEXT(identity.settings.isa, "%s", settings_path(&used));
    else if (record->isa && asked)
        SET_TEXT(identity.settings.isa, "%s", asked);
    return identity;
}

int identity_device_order(const struct identity *a, const struct identity *b)
{
    const int order = strcmp(a->device.text, b->device.text);
    return order ? order : COMPARE(a->record->device.ordinal, b->record->device.ordinal);
}

int placement_order(const struct identity *a, const struct identity *b)
{
    int order = identity_device_order(a, b);
    order = order ? order : strcmp(a->record->backend, b->record->backend);
    order = order ? order : strcmp(a->record->unit, b->record->unit);
    order = order ? order : strcmp(or_empty(a->record->problem), or_empty(b->record->problem));
    order = order ? order : COMPARE(a->record->size, b->record->size);
    return order ? order : strcmp(a->record->workload_id, b->record->workload_id);
}

int configuration_order(const struct identity *a, const struct identity *b)
{
    const int order = placement_order(a, b);
    return order ? order : settings_order(&a->settings, &b->settings);
}

struct identity_names identity_names(const struct identity *identity)
{
    const struct record *record = identity->record;
    const struct settings *settings = &identity->settings;
    struct identity_names names;
    SET_TEXT(names.configuration, "%s %s%s%s, %s %" PRIu64 "%s", record->backend, settings->kernel,
             settings->isa[0] ? " " : "", settings->isa,
             task_label(record->workload, record->problem).text, record->size,
             tunables_describe(settings->tunables).text);

    SET_TEXT(names.device, "%s", device_title_as(identity->device.text, record).text);
    return names;
}

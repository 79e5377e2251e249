#include "harness/tracking/identity.h"

#include <inttypes.h>
#include <string.h>

#include "support/basics.h"
#include "support/json.h"
#include "support/message.h"

static const char *requested_kernel(const struct record *record)
{
    return record->is_default_kernel || !record->kernel ? "auto" : record->kernel;
}

static int requested_tunable(const struct record *record, enum tunable tunable)
{
    return record->is_default[tunable] ? 0 : record->tunables[tunable];
}

/* Backends with work-groups pay no heed to --isa. */
static const char *requested_isa(const struct record *record, const struct run *run)
{
    return record->isa && !record->tunables[TUNABLE_WORK_GROUP] ? json_text(run->method, "isa")
                                                                : NULL;
}

struct identity identity_of(const struct record *record, const struct results *results,
                            enum isa_rule rule)
{
    const char *isa = rule == ISA_USED
                          ? record->isa
                          : requested_isa(record, results_find_run(results, record->run));
    return (struct identity){record, or_empty(isa)};
}

int device_order(const struct identity *a, const struct identity *b)
{
    const int order = strcmp(a->record->device.name, b->record->device.name);
    return order ? order : COMPARE(a->record->device.ordinal, b->record->device.ordinal);
}

int task_order(const struct identity *a, const struct identity *b)
{
    int order = device_order(a, b);
    order = order ? order : strcmp(a->record->backend, b->record->backend);
    order = order ? order : COMPARE(a->record->query_length, b->record->query_length);
    return order ? order : strcmp(a->record->workload_id, b->record->workload_id);
}

int configuration_order(const struct identity *a, const struct identity *b)
{
    int order = task_order(a, b);
    order = order ? order : strcmp(requested_kernel(a->record), requested_kernel(b->record));
    order = order ? order : strcmp(a->isa, b->isa);
    for (enum tunable t = 0; !order && t < TUNABLE_COUNT; t++)
        order = COMPARE(requested_tunable(a->record, t), requested_tunable(b->record, t));
    return order;
}

struct identity_names identity_names(const struct identity *identity)
{
    static const char *const tunable_names[TUNABLE_COUNT] = {
        [TUNABLE_WORK_GROUP] = "work-group",
        [TUNABLE_LANES] = "lanes",
        [TUNABLE_ROWS] = "rows",
        [TUNABLE_THREADS] = "threads",
    };
    const struct record *record = identity->record;
    const size_t size = IDENTITY_NAME_SIZE;
    struct identity_names names;
    char *name = names.configuration;
    SET_TEXT(names.configuration, "%s %s", record->backend, requested_kernel(record));
    if (*identity->isa)
        message_append(name, size, " ", "%s", identity->isa);
    message_append(name, size, ", ", "query %" PRIu64, record->query_length);
    for (enum tunable t = 0; t < TUNABLE_COUNT; t++)
        if (requested_tunable(record, t))
            message_append(name, size, ", ", "%s %d", tunable_names[t], record->tunables[t]);

    SET_TEXT(names.device, "%.480s", record->device.name);
    if (record->device.ordinal > 1)
        message_append(names.device, size, " ", "#%d", record->device.ordinal);
    return names;
}

#include "harness/probes/counter_source.h"

#if WITH_PAPI

#include <papi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/dynamic.h"

bool papi_open(struct error *error)
{
    if (!dynamic_load("PAPI", PAPI_LIBRARY, "PAPI_get_component_index", error))
        return false;
    const int status = DYNAMIC(PAPI_library_init)(PAPI_VER_CURRENT);
    if (status != PAPI_VER_CURRENT)
        return fail_unsupported(error, "PAPI did not start: %s",
                                DYNAMIC(PAPI_strerror)(status < 0 ? status : PAPI_EINVAL));
    return true;
}

void papi_close(void)
{
    DYNAMIC(PAPI_shutdown)();
}

static bool check(int status, const char *action, struct error *error)
{
    if (status == PAPI_EPERM)
        return fail_unsupported(error, NOT_PERMITTED);
    return status == PAPI_OK ||
           fail_unsupported(error, "PAPI cannot %s: %s", action, DYNAMIC(PAPI_strerror)(status));
}

static bool follow_thread(int handle, pid_t thread, struct error *error)
{
    PAPI_option_t option = {.inherit = {.eventset = handle, .inherit = PAPI_INHERIT_ALL}};
    int status = DYNAMIC(PAPI_set_opt)(PAPI_INHERIT, &option);
    if (status == PAPI_OK && thread != gettid())
        status = DYNAMIC(PAPI_attach)(handle, (unsigned long)thread);
    if (status == PAPI_ENOEVNT)
        return fail_unsupported(error, "PAPI cannot follow threads without hardware counters");
    return check(status, "follow a thread", error);
}

static void close_set(const struct event_set *set, const struct event_group *group)
{
    (void)group;
    int handle = set->handles[0];
    DYNAMIC(PAPI_cleanup_eventset)(handle);
    DYNAMIC(PAPI_destroy_eventset)(&handle);
}

static bool open_set(struct event_set *set, const struct event_group *group, pid_t thread,
                     struct error *error)
{
    int handle = PAPI_NULL;
    if (!check(DYNAMIC(PAPI_create_eventset)(&handle), "create an event set", error))
        return false;
    set->handles[0] = handle;

    const int component = group->events[0].component;
    bool ok = check(DYNAMIC(PAPI_assign_eventset_component)(handle, component), "use the component",
                    error) &&
              (!thread || follow_thread(handle, thread, error));
    for (size_t i = 0; ok && i < group->count; i++)
        ok = check(DYNAMIC(PAPI_add_event)(handle, group->events[i].code), "add the event", error);
    if (!ok)
        close_set(set, group);
    return ok;
}

static bool can_open(const struct event_group *group, pid_t thread, struct error *error)
{
    struct event_set set;
    if (!open_set(&set, group, thread, error))
        return false;
    close_set(&set, group);
    return true;
}

/* An event of a component other than the CPU's is named "component:::event". */
static bool explain_unknown(const char *name, struct error *error)
{
    char owner[COUNTER_NAME_SIZE] = "perf_event";
    const char *end = strstr(name, ":::");
    if (end)
        snprintf(owner, sizeof owner, "%.*s", (int)(end - name), name);

    const PAPI_component_info_t *info =
        DYNAMIC(PAPI_get_component_info)(DYNAMIC(PAPI_get_component_index)(owner));
    if (!info)
        return fail_unsupported(error, "this PAPI has no component '%s'", owner);
    if (info->disabled)
        return fail_unsupported(error, "PAPI's %s component is disabled: %s", owner,
                                info->disabled_reason);
    return fail_unsupported(error, "PAPI %d.%d knows no such event on this machine",
                            PAPI_VERSION_MAJOR(PAPI_VERSION), PAPI_VERSION_MINOR(PAPI_VERSION));
}

static bool find_event(const char *name, const struct core_kinds *kinds, struct event *event,
                       struct error *error)
{
    int code;
    PAPI_event_info_t info;
    if (DYNAMIC(PAPI_event_name_to_code)(name, &code) != PAPI_OK ||
        DYNAMIC(PAPI_get_event_info)(code, &info) != PAPI_OK ||
        (IS_PRESET(code) && info.count == 0))
        return explain_unknown(name, error);

    const int component = DYNAMIC(PAPI_get_event_component)(code);
    *event = (struct event){
        .source = &papi_source,
        .code = code,
        .component = component,
        .is_per_thread = component == DYNAMIC(PAPI_get_component_index)("perf_event"),
        .is_real = info.data_type == PAPI_DATATYPE_FP64,
    };
    if (event->is_per_thread && kinds->are_mixed)
        return fail_unsupported(error, "PAPI would count it on only one of this CPU's kinds of "
                                       "core; keep to one kind with taskset");
    const struct event_group alone = {.events = {*event}, .count = 1};
    return can_open(&alone, event->is_per_thread ? gettid() : 0, error);
}

/* A set that follows no thread is one group to the kernel, which checks it as a whole. */
static bool fits(const struct event_group *group)
{
    struct error conflict;
    return can_open(group, 0, &conflict);
}

static bool start_set(const struct event_set *set, const struct event_group *group,
                      struct error *error)
{
    (void)group;
    return check(DYNAMIC(PAPI_start)(set->handles[0]), "start counting", error);
}

static bool stop_set(const struct event_set *set, const struct event_group *group, double *totals,
                     struct error *error)
{
    long long counts[COUNTERS_MAX];
    if (!check(DYNAMIC(PAPI_stop)(set->handles[0], counts), "read the counts", error))
        return false;
    for (size_t i = 0; i < group->count; i++) {
        double real;
        memcpy(&real, &counts[i], sizeof real);
        totals[i] += group->events[i].is_real ? real : (double)counts[i];
    }
    return true;
}

const struct counter_source papi_source = {
    .find = find_event,
    .fits = fits,
    .open = open_set,
    .start = start_set,
    .stop = stop_set,
    .close = close_set,
};

#else

bool papi_open(struct error *error)
{
    return fail_unsupported(error, "this swbench was built without PAPI");
}

void papi_close(void)
{
}

const struct counter_source papi_source = {0};

#endif

#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "harness/probes/counter_source.h"
#include "support/basics.h"

/* A count is whole if it ran for this share of the time for which it was enabled. */
static const double WHOLE_SHARE = 0.99;

#define HARDWARE(event) PERF_TYPE_HARDWARE, PERF_COUNT_HW_##event, "perf::PERF_COUNT_HW_" #event
#define SOFTWARE(event) PERF_TYPE_SOFTWARE, PERF_COUNT_SW_##event, "perf::PERF_COUNT_SW_" #event

static const struct generic_event {
    uint32_t type, config;
    const char *full_name, *short_name, *preset;
    bool is_in_kernel; /* it happens there, and would always count 0 in user mode */
} generic_events[] = {
    {HARDWARE(CPU_CYCLES), "perf::CYCLES", "PAPI_TOT_CYC", false},
    {HARDWARE(INSTRUCTIONS), "perf::INSTRUCTIONS", "PAPI_TOT_INS", false},
    {HARDWARE(CACHE_REFERENCES), "perf::CACHE-REFERENCES", NULL, false},
    {HARDWARE(CACHE_MISSES), "perf::CACHE-MISSES", NULL, false},
    {HARDWARE(BRANCH_INSTRUCTIONS), "perf::BRANCHES", "PAPI_BR_INS", false},
    {HARDWARE(BRANCH_MISSES), "perf::BRANCH-MISSES", "PAPI_BR_MSP", false},
    {SOFTWARE(TASK_CLOCK), "perf::TASK-CLOCK", NULL, false},
    {SOFTWARE(CPU_CLOCK), "perf::CPU-CLOCK", NULL, false},
    {SOFTWARE(PAGE_FAULTS), "perf::PAGE-FAULTS", NULL, false},
    {SOFTWARE(PAGE_FAULTS_MIN), "perf::MINOR-FAULTS", NULL, false},
    {SOFTWARE(PAGE_FAULTS_MAJ), "perf::MAJOR-FAULTS", NULL, false},
    {SOFTWARE(CONTEXT_SWITCHES), "perf::CONTEXT-SWITCHES", NULL, true},
    {SOFTWARE(CPU_MIGRATIONS), "perf::CPU-MIGRATIONS", NULL, true},
};

static const struct generic_event *look_up(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(generic_events); i++) {
        const struct generic_event *event = &generic_events[i];
        if (strcasecmp(name, event->full_name) == 0 || strcasecmp(name, event->short_name) == 0 ||
            (event->preset && strcasecmp(name, event->preset) == 0))
            return event;
    }
    return NULL;
}

bool perf_knows(const char *name)
{
    return look_up(name) != NULL;
}

bool perf_needs_kernel_mode(const char *name)
{
    const struct generic_event *event = look_up(name);
    return event && event->is_in_kernel;
}

bool perf_same_event(const char *name, const char *other)
{
    return perf_knows(name) && look_up(name) == look_up(other);
}

static bool explain_refusal(struct error *error)
{
    if (errno == EACCES || errno == EPERM)
        return fail_unsupported(error, NOT_PERMITTED);
    if (errno == ENOENT || errno == EOPNOTSUPP)
        return fail_unsupported(error,
                                "the kernel offers no such counter, as in most virtual machines");
    return fail_unsupported(error, "the kernel cannot count it: %s", strerror(errno));
}

/* A set holds a copy of its group for each kind of core, one after another. */
static size_t handle_count(const struct event_group *group)
{
    return group->count * (size_t)MAX(group->events[0].kinds.count, 1);
}

static void close_set(const struct event_set *set, const struct event_group *group)
{
    for (size_t i = 0; i < handle_count(group) && set->handles[i] >= 0; i++)
        close(set->handles[i]);
}

/* A copy's first event leads the rest, and is pinned, so that the kernel does not multiplex it. */
static bool open_set(struct event_set *set, const struct event_group *group, pid_t thread,
                     struct error *error)
{
    for (size_t i = 0; i < handle_count(group); i++) {
        const size_t member = i % group->count;
        const struct generic_event *event = &generic_events[group->events[member].code];
        const uint64_t kind = group->events[member].kinds.types[i / group->count];
        struct perf_event_attr attributes = {
            .size = sizeof attributes,
            .type = event->type,
            .config = kind << 32 | event->config,
            .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
            .disabled = member == 0,
            .pinned = member == 0,
            .inherit = true,
            .exclude_kernel = !event->is_in_kernel,
            .exclude_hv = true,
        };
        set->handles[i] =
            (int)syscall(SYS_perf_event_open, &attributes, thread, -1,
                         member == 0 ? -1 : set->handles[i - member], PERF_FLAG_FD_CLOEXEC);
        if (set->handles[i] < 0) {
            explain_refusal(error);
            close_set(set, group);
            return false;
        }
    }
    return true;
}

static bool can_open(const struct event_group *group, struct error *error)
{
    struct event_set set;
    if (!open_set(&set, group, gettid(), error))
        return false;
    close_set(&set, group);
    return true;
}

static bool find_event(const char *name, const struct core_kinds *kinds, struct event *event,
                       struct error *error)
{
    const struct generic_event *generic = look_up(name);
    if (!generic)
        return fail_unsupported(error, "not one of Linux's generic events");
    *event = (struct event){
        .source = &perf_source,
        .code = (int)(generic - generic_events),
        .is_per_thread = true,
    };
    if (generic->type == PERF_TYPE_HARDWARE && kinds->count > 0) {
        event->kinds = *kinds;
        event->component = 1; /* apart from software events, which count on every core */
    }
    return can_open(&(struct event_group){.events = {*event}, .count = 1}, error);
}

static bool fits(const struct event_group *group)
{
    struct error conflict;
    return can_open(group, &conflict);
}

static bool start_set(const struct event_set *set, const struct event_group *group,
                      struct error *error)
{
    for (size_t leader = 0; leader < handle_count(group); leader += group->count)
        if (ioctl(set->handles[leader], PERF_EVENT_IOC_ENABLE, 0) != 0)
            return explain_refusal(error);
    return true;
}

/* Adds up an event's copies, which between them must have run all the time. */
static bool read_event(const struct event_set *set, const struct event_group *group, size_t member,
                       double *total, struct error *error)
{
    uint64_t enabled_ns = UINT64_MAX, running_ns = 0;
    for (size_t i = member; i < handle_count(group); i += group->count) {
        struct {
            uint64_t count, enabled_ns, running_ns;
        } reading;
        if (read(set->handles[i], &reading, sizeof reading) != sizeof reading)
            return fail_unsupported(error, "another program held the CPU's counters");
        *total += (double)reading.count;
        enabled_ns = MIN(enabled_ns, reading.enabled_ns);
        running_ns += reading.running_ns;
    }
    return (double)running_ns >= WHOLE_SHARE * (double)enabled_ns ||
           fail_unsupported(error, "the counter ran for only %.0f%% of a thread's time",
                            100.0 * (double)running_ns / (double)enabled_ns);
}

/* The copy that started last stops first, so that all were enabled for as long as it was. */
static bool stop_set(const struct event_set *set, const struct event_group *group, double *totals,
                     struct error *error)
{
    for (size_t end = handle_count(group); end > 0; end -= group->count)
        ioctl(set->handles[end - group->count], PERF_EVENT_IOC_DISABLE, 0);
    for (size_t member = 0; member < group->count; member++)
        if (!read_event(set, group, member, &totals[member], error))
            return false;
    return true;
}

const struct counter_source perf_source = {
    .find = find_event,
    .fits = fits,
    .open = open_set,
    .start = start_set,
    .stop = stop_set,
    .close = close_set,
};

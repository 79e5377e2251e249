#include "harness/probes/counters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "harness/probes/counter_source.h"
#include "harness/probes/counting.h"
#include "support/basics.h"
#include "support/memory.h"

/* Events that are counted during one call of the work. */
struct pass {
    struct event_group group;
    size_t slots[COUNTERS_MAX]; /* where each goes in `counter_values` */
};

struct counters {
    bool has_papi;
    struct counter_values uncounted; /* every name, and the reasons known from the start */
    struct pass passes[COUNTERS_MAX];
    size_t pass_count;
};

static const char *const default_names[] = {
    "PAPI_TOT_CYC", "PAPI_TOT_INS",     "perf::CACHE-MISSES",
    "PAPI_BR_MSP",  "perf::TASK-CLOCK", "perf::PAGE-FAULTS",
};

static bool find_event(const char *name, const struct core_kinds *kinds, struct event *event,
                       struct error *reason)
{
    const bool needs_perf = perf_needs_kernel_mode(name) || (kinds->count > 0 && perf_knows(name));
    if (!needs_perf && papi_source.find(name, kinds, event, reason))
        return true;
    return perf_knows(name) && perf_source.find(name, kinds, event, reason);
}

static bool join_group(struct event_group *group, struct event event)
{
    const struct event *first = &group->events[0];
    if (group->count > 0 && (first->source != event.source || first->component != event.component))
        return false;
    group->events[group->count++] = event;
    if (group->count == 1 || event.source->fits(group))
        return true;
    group->count--;
    return false;
}

static void assign_pass(struct counters *counters, struct event event, size_t slot)
{
    size_t index = 0;
    while (!join_group(&counters->passes[index].group, event))
        index++;
    struct pass *pass = &counters->passes[index];
    pass->slots[pass->group.count - 1] = slot;
    counters->pass_count = MAX(counters->pass_count, index + 1);
}

/* Each event takes a descriptor for each thread, which passes 1,024 on a large machine. */
static void allow_more_descriptors(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

bool counters_check_names(const char *const *names, size_t count, struct error *error)
{
    if (count > COUNTERS_MAX)
        return fail_input(error, "at most %d events can be counted", COUNTERS_MAX);
    for (size_t i = 0; i < count; i++)
        if (strlen(names[i]) >= COUNTER_NAME_SIZE)
            return fail_input(error, "the event name '%.40s...' has more than %d characters",
                              names[i], COUNTER_NAME_SIZE - 1);
    return true;
}

struct counters *counters_open(const char *const *names, size_t count, const char *sysfs,
                               struct error *error)
{
    if (count == 0) {
        names = default_names;
        count = COUNT_OF(default_names);
    }
    if (!counters_check_names(names, count, error))
        return NULL;
    struct counters *counters = allocate(1, sizeof *counters, error);
    if (!counters)
        return NULL;

    allow_more_descriptors();
    const struct core_kinds kinds = core_kinds_find(sysfs);
    struct error reason;
    counters->has_papi = papi_open(&reason);
    counters->uncounted.count = count;
    for (size_t slot = 0; slot < count; slot++) {
        struct counter_value *value = &counters->uncounted.values[slot];
        struct event event;
        SET_TEXT(value->name, "%s", names[slot]);
        value->count = NAN;
        if (counters->has_papi && find_event(names[slot], &kinds, &event, &reason))
            assign_pass(counters, event, slot);
        else
            SET_TEXT(value->reason, "%s", reason.message);
    }
    return counters;
}

static bool measure_pass(const struct pass *pass, bool (*work)(void *, struct error *),
                         void *context, struct counter_values *values, struct error *error)
{
    struct error reason;
    struct counting counting;
    double totals[COUNTERS_MAX];
    const bool started = counting_start(&counting, &pass->group, &reason);
    const bool worked = !started || work(context, error);
    const bool counted = started && counting_stop(&counting, totals, &reason);

    for (size_t i = 0; i < pass->group.count; i++) {
        struct counter_value *value = &values->values[pass->slots[i]];
        if (counted)
            value->count = totals[i];
        else
            SET_TEXT(value->reason, "%s", reason.message);
    }
    return worked;
}

bool counters_measure(struct counters *counters, bool (*work)(void *context, struct error *error),
                      void *context, struct counter_values *values, struct error *error)
{
    *values = counters->uncounted;
    for (size_t i = 0; i < counters->pass_count; i++)
        if (!measure_pass(&counters->passes[i], work, context, values, error))
            return false;
    return true;
}

void counters_close(struct counters *counters)
{
    if (counters && counters->has_papi)
        papi_close();
    free(counters);
}

/* A hypervisor that offers counters but does not run them gives 0, which no run can. */
static double find_count(const struct counter_values *values, const char *preset)
{
    for (size_t i = 0; i < values->count; i++) {
        const struct counter_value *value = &values->values[i];
        if (value->count > 0 && perf_same_event(value->name, preset))
            return value->count;
    }
    return NAN;
}

struct derived_counters counters_derive(const struct counter_values *values, double work)
{
    const double cycles = find_count(values, "PAPI_TOT_CYC");
    const double instructions = find_count(values, "PAPI_TOT_INS");
    return (struct derived_counters){
        .ipc = instructions / cycles,
        .instructions_per_work = work > 0 ? instructions / work : NAN,
        .work_per_cycle = work > 0 ? work / cycles : NAN,
    };
}

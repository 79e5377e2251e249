/* One way to count events. The message of each failure is the reason for a null count. */
#pragma once

#include <sys/types.h>

#include "harness/probes/core_kinds.h"
#include "harness/probes/counters.h"

#define NOT_PERMITTED "not permitted (see /proc/sys/kernel/perf_event_paranoid)"

struct event {
    const struct counter_source *source;
    int code, component;
    struct core_kinds kinds; /* on each of which it is counted apart */
    bool is_per_thread;      /* else it is counted once, for a socket, a device or the machine */
    bool is_real;            /* the count's bits are a double's */
};

/* Events of one source and component, which are counted at the same time. */
struct event_group {
    struct event events[COUNTERS_MAX];
    size_t count;
};

/* A group being counted on one thread and on those that it goes on to create. */
struct event_set {
    int handles[CORE_KINDS_MAX * COUNTERS_MAX];
};

struct counter_source {
    /* Succeeds if the event, alone, can be counted on any thread and any core. */
    bool (*find)(const char *name, const struct core_kinds *kinds, struct event *event,
                 struct error *error);

    /* Whether the hardware has counters enough. */
    bool (*fits)(const struct event_group *group);

    /* `thread` is 0 for events that are not per thread. On failure nothing is left to close. */
    bool (*open)(struct event_set *set, const struct event_group *group, pid_t thread,
                 struct error *error);
    bool (*start)(const struct event_set *set, const struct event_group *group,
                  struct error *error);
    /* Adds each event's count to its total. */
    bool (*stop)(const struct event_set *set, const struct event_group *group, double *totals,
                 struct error *error);
    void (*close)(const struct event_set *set, const struct event_group *group);
};

/* Any preset or native event. Usable between papi_open and papi_close, from the same thread. */
extern const struct counter_source papi_source;
bool papi_open(struct error *error);
void papi_close(void);

/* Linux's generic events under PAPI's names for them, for where PAPI cannot count them: on a CPU
 * that is newer than it is or is hybrid, and in a virtual machine without hardware counters, in
 * which it refuses to follow any thread but its caller's. */
extern const struct counter_source perf_source;

bool perf_knows(const char *name);
bool perf_same_event(const char *name, const char *other);

/* PAPI counts user mode only, where such an event as a context switch is always 0. */
bool perf_needs_kernel_mode(const char *name);

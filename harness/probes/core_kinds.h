/* A hybrid CPU has a kind of counter for each kind of core, such as Intel's P-cores and E-cores. An
 * event counts only while its thread is on a core of its own kind. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CORE_KINDS_MAX = 4
};

struct core_kinds {
    uint32_t types[CORE_KINDS_MAX]; /* as perf_event_open takes them */
    int count;                      /* 0 if the cores are all alike */
    bool are_mixed;                 /* our threads may run on more than one kind */
};

struct core_kinds core_kinds_find(const char *sysfs);

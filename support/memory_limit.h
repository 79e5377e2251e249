/* How much memory a forecast may count on. Linux grants more, and kills the process minutes later
 * when it is used. */
#pragma once

#include <stddef.h>

struct memory_limit {
    double bytes;
    const char *source; /* ends the phrase "of 4.0 GB ...": "here", "that ulimit -v allows" */
};

/* The least of the machine's memory, the process's limits and those of its control groups. */
struct memory_limit memory_limit(void);

/* The lowest limit on the groups that a file like /proc/self/cgroup lists, or on their ancestors,
 * with the hierarchies mounted under `root`. INFINITY if there is none. */
double cgroup_memory_bytes(const char *list_path, const char *root);

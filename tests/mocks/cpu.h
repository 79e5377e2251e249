/* Changes what PAPI and swbench learn of the CPU's counters, by taking the place of three library
 * functions in the program that it is linked into. All counting is still the kernel's and PAPI's,
 * so both ways of counting can be tested on any machine with its software events. */
#pragma once

#include <stdbool.h>

enum {
    HYBRID_FIRST_KIND = 8
};

struct mock_cpu {
    /* If so, PAPI accepts the CPU, and a hardware event counts page faults. If not, the kernel
     * has no hardware events. */
    bool has_counters;
    int counter_count; /* events that PAPI fits in a set; 0 for any number */
    /* If set, the CPU is hybrid: an event of the kind HYBRID_FIRST_KIND + i counts on cpus[i]
     * alone, and one of no kind on the first. */
    const int *cpus;
    int events_added; /* through PAPI, so far */
};

extern struct mock_cpu mock_cpu;

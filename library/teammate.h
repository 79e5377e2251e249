/* One device's side of a team: it holds slices of an input, and carries out orders on them. */
#pragma once

#include "kernels/solver.h"

enum {
    SLICES_MAX = 80,
    WHOLE = 0,    /* the first slice is all of the input */
    LARGEST_PART, /* its parts follow, from the largest down */
};

struct slice {
    const struct input *input;
    size_t first_word; /* of the whole's answer */
    double share;      /* of the whole's work */
};

/* What an order gave. */
struct outcome {
    struct error error;
    struct settings settings; /* as the solver completed them */
    double run_s;
    struct run_report report;
    _Alignas(64) uint32_t answer[]; /* with room for the whole input's */
};

/* What its pointers lead to is at the same address in a child that was forked after `team_create`,
 * so it can be sent to one. */
struct order {
    enum order_kind {
        ORDER_LOAD,
        ORDER_CONFIGURE,
        ORDER_RUN,   /* one slice, as last configured */
        ORDER_SOLVE, /* configures one slice and runs it */
    } kind;
    const struct slice *slices;
    size_t first, end;       /* the slices that it is about */
    const struct task *task; /* of the whole input; loading needs none */
    struct outcome *outcome;
    struct settings settings; /* whoever sends the order chooses them */
};

struct teammate {
    const struct backend *backend;
    int driver, index; /* as `open` takes them */
    struct device_caps caps;
    const struct solver *solver;
    bool foresees; /* the caller wants answers and not times, as a solver's `foresee` has it */

    /* These start zeroed. */
    void *device;
    void *states[SLICES_MAX];
    struct task tasks[SLICES_MAX];
};

/* A CPU's threads: those that are asked for, unless that is 0. Then it leaves a core to drive each
 * of the other devices, unless it works alone. */
static inline int order_threads(const struct order *order, int asked, int cores, size_t team_size)
{
    if (asked)
        return asked;
    return order->first == WHOLE ? cores : MAX(cores - (int)team_size + 1, 1);
}

/* All calls must come from one thread. After a failure, it can only leave. */
bool teammate_obey(struct teammate *teammate, const struct order *order);
void teammate_leave(struct teammate *teammate);

/* One device's side of a team: it holds slices of an input, and carries out orders on them. */
#pragma once

#include "kernels/solver.h"

enum {
    SLICES_MAX = 80
};

/* A part of an input, or all of it. */
struct slice {
    const struct input *input;
    size_t first_word; /* of the whole's answer */
    double share;      /* of the whole's work */
};

/* What an order gave. */
struct outcome {
    struct error error;
    struct run_report report;
    _Alignas(64) uint32_t answer[]; /* with room for the whole input's */
};

/* What its pointers lead to is at the same address in a child that was forked after `team_create`,
 * so it can be sent to one. */
struct order {
    enum order_kind {
        ORDER_LOAD,
        ORDER_CONFIGURE, /* which loads what is not loaded yet */
        ORDER_RUN,       /* one slice, as last configured */
        ORDER_CLOSE,
    } kind;
    const struct slice *slices;
    size_t first, end; /* the slices that it is about */
    struct task task;  /* of the whole input */
    bool is_foreseen;  /* as a solver's `foresee` has it */
    struct outcome *outcome;
};

/* Zero all but the first five members. */
struct teammate {
    const struct backend *backend;
    int driver, index; /* as `open` takes them */
    struct device_caps caps;
    const struct solver *solver;

    void *device;
    void *states[SLICES_MAX];
    struct task tasks[SLICES_MAX];
    bool has_foreseen;
};

/* All orders must come from one thread. After a failure, only ORDER_CLOSE may follow. */
bool teammate_obey(struct teammate *teammate, const struct order *order,
                   const struct settings *settings);

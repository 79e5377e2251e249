/* Some drivers run sub-groups of another size than they report, so a solver tries the dialect's
 * shuffles before it relies on them. */
#pragma once

#include "backends/gpu/compute.h"

/* Starts zeroed. */
struct shuffle_check {
    bool is_done;
    const char *trouble; /* why no program can shuffle; NULL if they can */
};

/* Tries them once, and sets the device's `shuffle_width` to 0 if they do not work. */
bool shuffles_check(struct shuffle_check *check, struct compute *compute, struct error *error);

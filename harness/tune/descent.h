/* Finds the fastest settings for one task on one target.
 *
 * Compiling costs more than measuring, so the search tries few settings: it races the kernels,
 * then for each promising kernel races the values of one tunable at a time, until none improves.
 * It follows a slope past the end of a kernel's list, as far as the device allows.
 * The winner is then measured afresh beside the default, since winning flatters a time. */
#pragma once

#include "harness/sweep/options.h"
#include "harness/tune/race.h"

enum {
    TIES_MAX = 4
};

struct finding {
    const struct task *task;
    bool has_winner;
    bool is_complete;          /* the search was not cut short by its time limit */
    char hash[HASH_TEXT_SIZE]; /* of the winner's answer */
    struct finalist {
        struct settings request, used;
        struct interval rate; /* NAN for a default that failed */
    } winner, standard, ties[TIES_MAX];
    size_t tie_count;
    size_t tried, failed;
    char first_failure[REASON_SIZE];
};

/* Searches the kernels and axes that the options allow: all, where they name none. `hint` may be
 * NULL, or settings that are likely to be good. */
bool descent_find(struct runner *runner, const struct task *task,
                  const struct sweep_options *options, const struct settings *hint, double limit_s,
                  struct finding *finding, struct error *error);

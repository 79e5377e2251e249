#include "harness/tune/moves.h"

#include <stdlib.h>

#include "support/basics.h"

enum {
    DOUBLINGS_MAX = 6
};

bool space_is_open(const struct space *space, enum tunable tunable)
{
    return space->axes->words[tunable].count == 0;
}

static int by_value(const void *a, const void *b)
{
    const long left = *(const long *)a, right = *(const long *)b;
    return COMPARE(left, right);
}

void space_values(const struct space *space, enum tunable tunable, const char *kernel,
                  struct number_list *values)
{
    struct axes open = {0};
    open.words[tunable] = (struct text_list){{"all"}, 1};
    axis_values(space_is_open(space, tunable) ? &open : space->axes, tunable,
                target_kernel(space->target, kernel), values);
    qsort(values->values, values->count, sizeof *values->values, by_value);
}

void space_ladder(const struct space *space, enum tunable tunable, const char *kernel,
                  struct ladder *ladder)
{
    struct number_list *rungs = &ladder->rungs;
    space_values(space, tunable, kernel, rungs);
    ladder->lowest_listed = rungs->values[0];
    ladder->highest_listed = rungs->values[rungs->count - 1];
    if (!space_is_open(space, tunable) || ladder->highest_listed == 0)
        return;
    for (long value = ladder->lowest_listed / 2; value > 0; value /= 2)
        rungs->values[rungs->count++] = value;
    for (int i = 1; i <= DOUBLINGS_MAX && !tunable_infos[tunable].lists_its_limit; i++)
        rungs->values[rungs->count++] = ladder->highest_listed << i;
    qsort(rungs->values, rungs->count, sizeof *rungs->values, by_value);
}

static void set_with_follower(const struct space *space, int *tunables, enum tunable tunable,
                              int value)
{
    const enum tunable next = tunable + 1;
    tunables[tunable] = value;
    if (next < TUNABLE_COUNT && tunable_infos[next].follows_previous && space_is_open(space, next))
        tunables[next] = 0;
}

struct settings space_step(const struct space *space, const struct trial *from,
                           enum tunable tunable, long value)
{
    struct settings settings = from->request;
    int *tunables = settings.tunables;
    const int *used = trial_settings(from)->tunables;
    const enum tunable previous = tunable - 1, next = tunable + 1;
    set_with_follower(space, tunables, tunable, (int)value);
    if (tunable_infos[tunable].follows_previous)
        tunables[previous] = used[previous];
    if (tunable_infos[tunable].fits_in_previous && space_is_open(space, previous) &&
        used[previous] > 0 && used[previous] < value)
        tunables[previous] = (int)value;
    if (next < TUNABLE_COUNT && tunable_infos[next].fits_in_previous &&
        space_is_open(space, next) && value > 0 && used[next] > value)
        set_with_follower(space, tunables, next, (int)value);
    return settings;
}

struct settings space_loosen(const struct space *space, struct settings settings,
                             enum tunable tunable)
{
    for (enum tunable other = 0; other < TUNABLE_COUNT; other++)
        if (other != tunable && space_is_open(space, other))
            settings.tunables[other] = 0;
    return settings;
}

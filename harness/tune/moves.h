/* The settings that the tuner may try on one target, and the steps between them. */
#pragma once

#include "harness/sweep/options.h"

struct space {
    const struct target *target;
    const struct axes *axes;
};

/* Whether no flag narrows the tunable. */
bool space_is_open(const struct space *space, enum tunable tunable);

/* The values that the flag or else the kernel lists, rising. */
void space_values(const struct space *space, enum tunable tunable, const char *kernel,
                  struct number_list *values);

/* The same, and on an open axis their halves and doubles past each end: a kernel's list is only a
 * guess at where the best lies, and the solver refuses what the device does not allow. */
struct ladder {
    struct number_list rungs;
    long lowest_listed, highest_listed;
};
void space_ladder(const struct space *space, enum tunable tunable, const char *kernel,
                  struct ladder *ladder);

/* The trial's request with one value changed, and with it those that must then change too. */
struct settings space_step(const struct space *space, const struct trial *from,
                           enum tunable tunable, long value);

/* For a step that was refused: leaves every other open tunable to the solver. */
struct settings space_loosen(const struct space *space, struct settings settings,
                             enum tunable tunable);

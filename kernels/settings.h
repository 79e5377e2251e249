/* How a solver is asked to run, and what it offers. */
#pragma once

#include "backends/backend.h"

enum {
    KERNELS_MAX = 8,
    CHOICES_MAX = 12,
    SETTINGS_TEXT_SIZE = 256,
};

enum tunable {
    TUNABLE_WORK_GROUP,
    TUNABLE_LANES,
    TUNABLE_ROWS,
    TUNABLE_THREADS,
    TUNABLE_GROUPS,
    TUNABLE_COUNT
};

struct tunable_info {
    const char *key;  /* in files: "work_group" */
    const char *flag; /* and for a reader: "work-group" */
    bool is_count;    /* of things that the flag names: "16 lanes" */
    /* The value must suit that of the tunable before it. The tuner leaves it to the solver while
     * that one varies, and holds that one while it varies. */
    bool follows_previous;
    bool fits_in_previous; /* it cannot be larger than that one, so the tuner moves both */
    bool lists_its_limit;  /* the tuner tries nothing above the kernel's choices */
    bool is_jagged;        /* speed rises and falls many times along it */
    bool is_late; /* the first release lacks it, so its plans and tuning files stay without it */
};

extern const struct tunable_info tunable_infos[TUNABLE_COUNT];

/* In a request, 0 or empty leaves the choice to the solver; `configure` writes back what it chose,
 * and 0 for a tunable that the kernel lacks. */
struct settings {
    char kernel[NAME_SIZE];
    char isa[NAME_SIZE]; /* the highest CPU instruction set to use */
    int tunables[TUNABLE_COUNT];

    /* Only written back. */
    char exchange[NAME_SIZE]; /* how a GPU's lanes talk: "shuffle" or "local-memory" */
    char fallback[192];       /* why the kernel's own fast path is not the one that runs */
};

/* Like strcmp, by all that a request holds. */
int settings_order(const struct settings *a, const struct settings *b);

struct settings_text {
    char text[SETTINGS_TEXT_SIZE];
};

/* Both leave out what is not set. Their wording is frozen: plan_id hashes the first, and the names
 * that trackers know hold the second. */
struct settings_text
settings_describe(const struct settings *settings);          /* "tuned avx2, 8 threads" */
struct settings_text tunables_describe(const int *tunables); /* ", work-group 256, lanes 16" */

/* The instruction set or the exchange, whichever the settings have; it may be empty. */
const char *settings_path(const struct settings *settings);

struct kernel_info {
    char name[NAME_SIZE];
    char summary[128];
    char unavailable[128]; /* why this device cannot run it; empty if it can */
    char isas[64]; /* the values of `settings.isa` that it runs under; empty if it has none */
    char present_isas[64]; /* those of them that this CPU has */
    /* Values worth trying, rising, ended by 0. None: the kernel lacks that tunable. */
    int choices[TUNABLE_COUNT][CHOICES_MAX + 1];
};

/* Best first: `auto` is the first that is available. One is named "portable". */
struct kernel_list {
    struct kernel_info items[KERNELS_MAX];
    int count;
};

struct kernel_info *kernel_add(struct kernel_list *kernels, const char *name, const char *summary);

/* Offers the powers of two from 32 on that the device allows. */
void kernel_offer_work_groups(struct kernel_info *kernel, const struct device_info *device);

/* Settles the settings of a solver that has one kernel, and no instruction sets. */
bool settings_choose_only_kernel(struct settings *settings, const char *name, struct error *error);

/* Settles the kernel of a solver that has `portable`, which is the default, and `naive`. */
bool settings_choose_form(struct settings *settings, bool *is_naive, struct error *error);

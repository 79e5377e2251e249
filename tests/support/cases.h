/* Seeded searches that every backend must score exactly as the reference kernel does. */
#pragma once

#include "kernels/smith_waterman/solvers.h"

/* With each group, the cells that it computes for one `settings`. */
enum case_group {
    CASES_TINY = 1 << 0,   /* empty and one-residue sequences, no database; under 0.1 M */
    CASES_RANGES = 1 << 1, /* scores on both sides of 127, 255, 2,048, 32,767 and 65,535; 6 M */
    CASES_COSTS = 1 << 2,  /* huge, equal and zero costs, odd matrices, 28 letters; 3 M */
    CASES_SHAPES = 1 << 3, /* lengths around tile and lane boundaries, unsorted; 10 M */
    CASES_LONG = 1 << 4,   /* a subject, then a query, of over 65,535 residues; 7 M */
    CASES_LARGE = 1 << 5,  /* long related pairs, a family, thousands of subjects; 70 M */
    CASES_SMALL = CASES_LARGE - 1,
    CASES_ALL = CASES_SMALL | CASES_LARGE,
};

struct case_target {
    const struct backend *backend;
    const struct solver *solver;
    int driver, device;
    struct device_caps caps;
    /* Each is run in turn on one loaded database. None: the backend's defaults. */
    const struct settings *settings;
    size_t settings_count;
    bool foresees;    /* the queries, with the first settings, which must be the only ones */
    bool may_refuse;  /* ERROR_UNSUPPORTED from `configure` is not a failure */
    const char *only; /* run only the cases whose name contains this; NULL: all */
    uint64_t seed;
};

struct case_totals {
    size_t searches, refusals, rescored;
    size_t ahead;               /* searches that were done before they were asked for */
    size_t shuffled, fallbacks; /* searches whose settings said so */
};

/* Runs the cases of `groups`, opening the backend once for each. Fails the current cmocka test at
 * the first error or wrong score, or if nothing ran. */
struct case_totals check_cases(const struct case_target *target, unsigned groups);

/* The same for a search of the caller's own. */
struct case_totals check_search(const struct case_target *target, const char *name,
                                const struct scoring *scoring, const struct sequence_set *queries,
                                const struct sequence_set *database);

/* A search on a target's device. It borrows the sequences, and must not be copied. */
struct loaded_search {
    const struct case_target *target;
    struct search search;
    struct input input;
    void *device, *state;
};

void search_load(struct loaded_search *loaded, const struct case_target *target,
                 const struct scoring *scoring, const struct sequence_set *queries,
                 const struct sequence_set *database);
struct task search_task(const struct loaded_search *loaded, size_t query);
void search_unload(struct loaded_search *loaded);

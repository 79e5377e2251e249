/* A command and its options, described once: parsing, --help, the man page and shell completion
 * all follow from these tables. The file harness/commands/NAME.c defines `NAME_command`, and the
 * build lists that folder. */
#pragma once

#include "workloads/agenda.h"

struct invocation {
    void *options; /* the command's struct: its defaults, overwritten by the flags */
    struct workload_flags workloads;
    struct given_flags given;
    char **operands;
    int operand_count;
    char **words; /* the whole command line as typed, ended by NULL */
};

struct command {
    const char *name;
    int position;                   /* in the list that --help prints */
    const char *summary;            /* one line */
    const char *operands;           /* "FILE...", or NULL */
    int min_operands, max_operands; /* INT_MAX for any number */
    const char *description;
    const char *const *examples; /* command lines, ended by NULL */
    const struct option_group *groups;
    /* Which workloads' options it takes besides: those of the one that it solves, or of any. */
    const struct workload *workload;
    enum {
        TAKES_NO_CHOICE,
        TAKES_ANY_WORKLOAD,
        TAKES_ANY_GENERATED, /* without the options that name input files */
    } takes;

    const void *defaults;
    size_t options_size;

    /* Returning false prints the error, and exits with EXIT_USAGE for ERROR_INPUT and with
     * EXIT_FAILED otherwise. A regression that the output already shows is such an error too. */
    bool (*run)(const struct invocation *invocation, struct error *error);
};

/* Ended by NULL. */
extern const struct command *const commands[];

enum {
    GROUPS_MAX = 8 * WORKLOADS_MAX,
    OWNER_COMMAND = -2,
    OWNER_WORKLOAD_FLAGS = -1,
};

/* All of a command's groups: its own, and its workloads'. */
struct group_list {
    struct listed_group {
        char title[96];
        const struct option_spec *options; /* NULL ends the list */
        size_t offset;
        int owner; /* whose struct it fills: one of the above, or a place in `workloads` */
    } items[GROUPS_MAX + 1];
};

struct group_list command_groups(const struct command *command);

/* The first option from this one on that has a flag, or NULL. */
const struct option_spec *next_flag(const struct option_spec *option);

/* Its own examples and then its workloads', by position; NULL past the last. */
const char *command_example(const struct command *command, size_t position);

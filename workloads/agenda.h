/* What a command is to compute: the chosen workloads, their options with the flags laid over a
 * preset, and the inputs that these build. */
#pragma once

#include "workloads/preset.h"
#include "workloads/workload.h"

enum {
    TYPED_FLAGS_SIZE = 16384
};

/* What the flags said. */
struct workload_flags {
    struct text_list names;
    const char *preset;
    struct problem_options common;
    void *own[WORKLOADS_MAX];     /* each workload's struct of options, in the registry's order */
    char typed[TYPED_FLAGS_SIZE]; /* all of that as it was given, for a shell to read again */
};

/* These fill a `struct workload_flags`. The first is for commands that take any workload. */
extern const struct option_spec workload_choice_options[], preset_options[];

/* It borrows from the flags. */
struct agenda {
    const char *typed_flags;
    struct preset preset;
    struct agenda_item {
        const struct workload *workload;
        struct problem_options common;
        void *options;
        struct input *inputs;
    } items[WORKLOADS_MAX]; /* in the registry's order */
    size_t count;
};

/* Reads the preset, `quick` by default, and checks all that is quick to check. A command that
 * sweeps passes what the preset's "sweep" section fills, and any other NULL. This starts the
 * agenda, which must be freed even after a failure. */
bool agenda_resolve(struct agenda *agenda, const struct workload_flags *flags,
                    const struct given_flags *given, const struct preset_target *sweep,
                    struct error *error);

bool agenda_build(struct agenda *agenda, struct error *error);
void agenda_free(struct agenda *agenda);

/* Those of one of its workloads, once built. */
const struct input *agenda_inputs(const struct agenda *agenda, const struct workload *workload);

/* Whether the path leads to the preset, or to a file that an option names. */
bool agenda_reads(const struct agenda *agenda, const char *path);

/* Adds "workload" and "workloads" to the object, as `workload_section` finds them. */
void agenda_describe(const struct agenda *agenda, cJSON *holder);

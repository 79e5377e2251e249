/* Turns the flags of `run` or `tune`, laid over a preset, into what a plan is made from. */
#pragma once

#include "harness/sweep/plan.h"

/* What the user did not give is 0, NULL or empty. */
struct sweep_options {
    struct selection selection;
    struct axes axes;
    long repeats;
    double precision_percent, budget_s, timeout_s;
    struct text_list counters;
    const char *energy;
    const char *tuning_path;
    bool interleave_all, verbose;
};

/* Both fill a `struct sweep_options`. */
extern const struct option_spec timeout_options[], measurement_options[];

/* All of its options, for a preset to fill. */
extern const struct option_group sweep_option_groups[];

/* It points into itself, so it must not be copied. */
struct sweep_setup {
    struct agenda agenda;
    struct sweep_options options; /* with the preset's values filled in */
    struct method method;
    struct tuning tuning;
    struct targets targets;
};

/* Reads the preset and the tuning file, and checks all that is quick to check. This starts the
 * setup, which must be freed even after a failure. */
bool sweep_setup_resolve(struct sweep_setup *setup, const struct sweep_options *given,
                         const struct workload_flags *workload_flags,
                         const struct given_flags *flags, struct error *error);

/* Finds the devices and builds the inputs. */
bool sweep_setup_load(struct sweep_setup *setup, struct error *error);

/* Refuses to write over a file that the sweep reads. `path` may be NULL. */
bool sweep_setup_check_output(const struct sweep_setup *setup, const char *path,
                              struct error *error);

struct plan_inputs sweep_setup_inputs(const struct sweep_setup *setup);
void sweep_setup_free(struct sweep_setup *setup);

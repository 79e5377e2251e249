/* The options that choose backends, devices and kernels, shared by every command that computes. */
#pragma once

#include "harness/devices/target.h"
#include "workloads/agenda.h"

/* Zeroed, it selects everything. */
struct selection {
    struct text_list backends, devices, kernels;
    bool backends_are_optional; /* they are a preset's, which must work with any build */
    bool takes_stand_ins;       /* for named backends that have no device */
    const char *isa;
    long device_memory_mib, subgroup_size;
    bool is_together;        /* the selected devices share each task */
    unsigned given_tunables; /* as in a target */
};

/* The second is for the commands that offer it. */
extern const struct option_spec selection_options[], together_options[];

/* The selected devices, and their targets: by workload, and then by device. */
struct targets {
    struct inventory inventory;
    struct target *items;
    size_t count;
    struct together *together; /* see together.h */
};

/* Discovers at least one target, or fails with the valid choices. A backend that was asked for by
 * name must have a device. Targets with none of the named kernels are left out. They must be freed
 * even after a failure. */
bool selection_discover(const struct selection *selection, const struct agenda *agenda,
                        double timeout_s, struct targets *targets, struct error *error);
void targets_free(struct targets *targets);

/* The same, for targets that hold nothing but an inventory of the selected backends. */
bool selection_apply(const struct selection *selection, const struct agenda *agenda,
                     struct targets *targets, struct error *error);

/* The target's kernels that `names` asks for, each once; no names means "auto". Some may be
 * unavailable. Returns how many. */
size_t selection_kernels(const struct text_list *names, const struct target *target,
                         const struct kernel_info *kernels[KERNELS_MAX]);

/* A guess at what the user would choose on this target: one of the selected kernels, or NULL if it
 * has none. A higher `*merit` is the likelier, among targets too. */
const struct kernel_info *selection_likeliest(const struct selection *selection,
                                              const struct target *target, unsigned *merit);

/* A request for this kernel that leaves every tunable to the solver. */
struct settings selection_settings(const struct selection *selection,
                                   const struct kernel_info *kernel);

struct device_caps selection_caps(const struct selection *selection);

/* The tunables as axes of a sweep. */
#pragma once

#include "kernels/settings.h"
#include "support/options.h"

/* For each tunable, a list of numbers, "auto" (the solver's choice) and "all" (every value that
 * the kernel offers). An empty list is "auto". */
struct axes {
    struct text_list words[TUNABLE_COUNT];
};

/* The first fills a `struct axes`; the second, a long for each tunable. */
extern const struct option_spec axis_options[], tunable_options[];

/* For the `excludes` of an option that chooses all settings itself. */
#define SETTING_FLAGS "kernel work-group lanes rows threads groups"

bool axes_check(const struct axes *axes, struct error *error);

/* A bit for each tunable whose list is more than "auto". */
unsigned axes_given(const struct axes *axes);

/* The values of one checked axis for a kernel, each once, with 0 for the backend's choice. A
 * kernel that lacks the tunable has only that. */
void axis_values(const struct axes *axes, enum tunable tunable, const struct kernel_info *kernel,
                 struct number_list *values);

/* The title of the group of `axis_options`. */
#define AXES_TITLE                                                                                 \
    "Axes, as comma lists of numbers, auto (the backend's choice) and all (what it offers)"

/* The `fill` of each kind of figure: it sets the variables and the rows that its script takes. */
#pragma once

#include "harness/analysis/study/study.h"
#include "harness/present/figures/plot.h"

enum {
    FIGURE_DEVICES_MAX = 100 /* more could not be read, and would take gnuplot minutes */
};

typedef bool figure_filler(struct plot *plot, const struct dataset *dataset, struct error *error);

/* lines.c */
figure_filler fill_work_group, fill_size, fill_time_by_size, fill_apis, fill_threads, fill_model;
bool has_simulations(const struct dataset *dataset);
bool has_kernel_times_by_size(const struct dataset *dataset);
bool sweeps_work_groups(const struct dataset *dataset);

/* bars.c */
figure_filler fill_best, fill_kernels;

/* quantities.c */
figure_filler fill_time, fill_phases, fill_energy, fill_counters;
bool has_phases(const struct dataset *dataset);

/* conditions.c */
figure_filler fill_conditions;
bool has_conditions(const struct dataset *dataset);
/* Of the tasks of one size, a size axis shows that of the lowest condition. */
bool stands_for_its_size(const struct dataset *dataset, size_t task);

/* heat_map.c */
figure_filler fill_heat_map;

/* groups.c */
figure_filler fill_groups;
bool has_groups(const struct dataset *dataset);

/* cascade.c */
figure_filler fill_cascade;

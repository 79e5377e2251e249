/* Speeds over several tasks. A total is all work over all time, so two totals compare only if
 * they cover the same tasks. */
#pragma once

#include "harness/analysis/study/study.h"

enum kernel_class {
    KERNEL_ANY,
    KERNEL_PORTABLE,
    KERNEL_TUNED,
};

/* Some of a series' configurations. For each task, the fastest of them stands for all. */
struct choice {
    const struct series *series;
    enum kernel_class kernel_class;
    const char *kernel; /* NULL allows any */
    enum tunable tunable;
    int value; /* of that tunable; 0 allows any */
};

bool choice_allows(const struct choice *choice, const struct record *record);

/* NULL if nothing was measured. */
const struct record *choice_best(const struct choice *choice, size_t task);

/* The series' entries for one task, of any status. */
const struct entry *series_entries(const struct series *series, size_t task, size_t *count);

/* Starts zeroed. */
struct total {
    size_t task_count;
    double work;
    double median_time, longest_time, shortest_time; /* as work over rate, so not in seconds */
};

void total_add(struct total *total, const struct record *record);

/* The bounds have every task at the same end of its interval, so they err on the wide side. NAN
 * for an empty total. */
struct interval total_rate(const struct total *total);
struct interval record_rate(const struct record *record);

/* Over every task that the choice measured. */
struct total choice_total(const struct choice *choice, const struct dataset *dataset);

/* The most threads among the choice's fastest records; 0 if they have no such setting. */
int choice_threads(const struct choice *choice, const struct dataset *dataset);

/* Choices on one platform that are to be compared. */
struct choice_set {
    struct totalled_choice {
        struct choice choice;
        struct total total;
    } * items;
    size_t count;
    size_t task_count; /* that the totals cover */
};

/* Makes room for choices that share no record. */
bool choice_set_open(struct choice_set *set, const struct platform *platform, struct error *error);
void choice_set_close(struct choice_set *set);

/* Adds an item, by rising value, for each value of the tunable that the choice measured. */
void choice_set_add_values(struct choice_set *set, struct choice choice, enum tunable tunable);

/* Adds an item for each kernel that the series measured, the portable one first. */
void choice_set_add_kernels(struct choice_set *set, const struct series *series);

/* Totals the items over the same tasks: it drops those that lack the most widely measured
 * task, and takes the tasks that the rest all have. */
void choice_set_total(struct choice_set *set, const struct dataset *dataset);

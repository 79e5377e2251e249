/* Records from any number of files, arranged for comparison:
 *
 *     study -> dataset (tasks that may be totalled) -> platform (a device) -> series (a backend)
 *
 * Nothing is ever compared across datasets, nor with a simulator. A study borrows from its
 * `struct results`. */
#pragma once

#include "harness/devices/names.h"
#include "harness/results/results.h"
#include "support/options.h"

enum {
    STUDY_NAME_SIZE = 512
};

/* What the user selects, and says of which device is which. An empty list selects all. */
struct study_options {
    struct text_list devices, backends, kernels;
    struct text_list workloads; /* names and numbers */
    struct text_list names, joins, splits;
};

/* What tells CPUs of one name apart. Each is empty or NULL if it is unknown. */
struct cpu_traits {
    const char *isa, *design;
    char cores[32];
};

/* One piece of hardware, whichever backends and drivers reach it. */
struct study_device {
    char name[STUDY_NAME_SIZE]; /* unique in the study */
    struct model_name model;
    const char *host, *vendor, *type;
    bool is_cpu;
    bool is_presumed; /* it has several ids, and is one device only for being one model */

    /* What its name is made of besides. */
    struct cpu_traits cpu;
    const char *given_name, *split_from; /* the user's name; its file, if the user split it off */
    int number;
};

/* One backend through one driver on one device. */
struct implementation {
    const struct study_device *device;
    const char *backend;
    const struct record_device *driver;
    char label[STUDY_NAME_SIZE]; /* says so if a software driver runs it on the CPU */
    bool backend_is_tuned; /* some record of the backend is of a kernel that is not portable */
    int backend_number;    /* from 0, in the registry's order; picks the colour */
    int variant;           /* from 0, among the labels of one backend; picks the marker */
};

struct entry {
    const struct record *record;
    const struct run *run;
    const struct study_device *device;
    const struct implementation *implementation;
    size_t dataset; /* only tells datasets apart: it is no index */
    size_t task;    /* in the dataset's tasks */
};

struct series {
    const struct implementation *implementation;
    const struct entry *entries; /* sorted by task; one for each configuration */
    size_t entry_count;
};

struct platform {
    const struct study_device *device;
    const struct series *series;
    const struct entry *entries; /* of all its series */
    size_t series_count, entry_count;
    bool is_measured;
    /* The same with every backend and kernel, selected or not: efficiencies are against these. */
    const struct platform *whole;
};

struct dataset {
    int number;                  /* from 1; --workload takes it */
    char title[STUDY_NAME_SIZE]; /* in words */
    const struct workload *workload;
    const char *unit;
    const struct run *run;       /* one that measured it */
    const struct record **tasks; /* any record of each, by rising size */
    size_t task_count, task_capacity;
    const struct platform *platforms; /* accelerators, then CPUs */
    size_t platform_count;
    size_t simulation_count; /* platforms after those, which hold the simulators' series */
    size_t measured_series_count;
};

/* Two verified records of one workload_id whose checksums differ. */
struct conflict {
    struct entry first, second;
};

/* A record that is left out, because another of its configuration stands for it. */
struct replacement {
    struct entry old, new;
};

struct study {
    const struct run **runs; /* those that its records come from */
    size_t run_count;
    struct dataset *datasets; /* by workload, and then those that most series measured first */
    size_t dataset_count;
    struct conflict *conflicts; /* at most one for each task */
    size_t conflict_count;
    struct replacement *replacements; /* by device, and then by their runs */
    size_t replacement_count;
    struct study *whole; /* with every backend and kernel; NULL if none were selected */

    /* What the datasets point into. */
    struct entry *entries;
    struct study_device *devices;
    struct implementation *implementations;
    struct series *series;
    struct platform *platforms;
    size_t entry_count, device_count, implementation_count, series_count, platform_count;
};

/* `options` may be NULL; its workloads are for the caller to select. The study must be freed even
 * after a failure. */
bool study_build(struct study *study, const struct results *results,
                 const struct study_options *options, struct error *error);
void study_free(struct study *study);

static inline const struct platform *dataset_simulations(const struct dataset *dataset)
{
    return dataset->platforms + dataset->platform_count;
}

/* "3 of 20 tasks", in the workload's words. */
struct phrase dataset_share(const struct dataset *dataset, size_t task_count);

/* Whether the record has a speed. */
bool record_is_measured(const struct record *record);

bool record_is_portable(const struct record *record);

/* Worked out, for a record that is too old to say. */
uint64_t record_dataset_size(const struct record *record);

/* A member of a run's host, build or workload: "" if it is missing. */
const char *run_text(const cJSON *object, const char *name);

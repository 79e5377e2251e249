/* Lennard-Jones molecular dynamics as a workload. An input's data is a `struct experiment`, it has
 * one task, and outcome.h describes the answer. */
#pragma once

#include "workloads/md/reference.h"
#include "workloads/workload.h"

extern const struct workload md_workload;

/* As in LAMMPS's benchmark. */
#define USUAL_CUTOFF 2.5
#define USUAL_TIMESTEP 0.005
#define USUAL_TEMPERATURE 1.44

enum md_tally {
    TALLY_FORCES_S,
    TALLY_LISTS_S,
    TALLY_INTEGRATION_S,
    TALLY_LIST_BUILDS,
};

struct md_options {
    const char *path, *cutoff;
    struct text_list temperatures;
    double timestep;
    long steps, thermostat_every, row_every, float_bits;
    bool keeps_frames; /* no flag sets it */
};

struct experiment {
    struct simulation simulation;
    bool is_view;   /* it borrows its start from another */
    bool has_drawn; /* the start's velocities are not a file's */
    char task_name[32];

    /* The verifier keeps it for the next answer. */
    bool has_early_run;
    struct early_run early_run;
};

static inline const struct simulation *simulation_of(const struct input *input)
{
    return &((const struct experiment *)input->data)->simulation;
}

/* verify.c */
bool md_verify(struct audit *audit, struct error *error);

/* The plain computation in double precision and without lists. It also tells how far from it a
 * right answer in the simulation's precision may lie. */
#pragma once

#include "workloads/md/outcome.h"
#include "workloads/workload.h"

/* What the others do to one particle. */
struct interaction {
    triple force;
    double potential, virial; /* half of each pair's */

    double force_tolerance, energy_tolerance;
    double doubt;     /* the force of pairs that rounding may move across the cut-off or the box */
    double stiffness; /* how fast the force changes with the place, at most */
};

/* Of a sum's terms: the error that a right solver stays within. */
double relative_tolerance(const struct simulation *simulation);

/* With every other particle. */
struct interaction reference_interaction(const struct simulation *simulation, triple *places,
                                         uint32_t particle);

/* A simulation up to its early step. */
struct early_run {
    struct sums first_row;
    double energy_tolerance, place_tolerance;
    triple places[SAMPLE_MAX];
};

/* Leaves the run unfinished if the audit is over. */
bool reference_run(const struct simulation *simulation, const struct audit *audit,
                   struct early_run *run, struct error *error);

/* What is computed: particles that interact by 4 (r^-12 - r^-6) with the nearest image of each
 * other, not shifted at the cut-off, and move by velocity-Verlet. A step ends with the thermostat,
 * if one is due, and what is reported of it comes after that. */
#pragma once

#include <math.h>

#include "support/basics.h"
#include "workloads/md/system.h"

enum {
    STEPS_MAX = 1000000000,
    SAMPLE_MAX = 1024,
};

struct simulation {
    struct system start; /* with velocities */
    double cutoff;       /* INFINITY for all pairs */
    double timestep, temperature;
    uint32_t steps, seed;
    uint32_t thermostat_every; /* 0 for never */
    uint32_t row_every;        /* above 0. The last step has a row too */
    uint32_t early_step;       /* at which the sample's places are reported */
    bool is_double;
    bool keeps_frames; /* one for each row, and not only for the last */
};

/* Refuses a box, a cut-off, overlapping particles or an answer that is too large, and settles
 * `early_step`. */
bool simulation_prepare(struct simulation *simulation, struct error *error);

static inline bool has_cutoff(const struct simulation *simulation)
{
    return isfinite(simulation->cutoff);
}

static inline bool redraws_at(const struct simulation *simulation, uint32_t step)
{
    return simulation->thermostat_every && step > 0 && step % simulation->thermostat_every == 0;
}

static inline bool has_row_at(const struct simulation *simulation, uint32_t step)
{
    return step % simulation->row_every == 0 || step == simulation->steps;
}

static inline uint32_t row_at(const struct simulation *simulation, uint32_t step)
{
    return DIVIDE_UP(step, simulation->row_every);
}

static inline uint32_t row_count(const struct simulation *simulation)
{
    return row_at(simulation, simulation->steps) + 1;
}

static inline uint32_t step_of_row(const struct simulation *simulation, uint32_t row)
{
    return (uint32_t)MIN((uint64_t)row * simulation->row_every, simulation->steps);
}

static inline uint32_t frame_count(const struct simulation *simulation)
{
    return simulation->keeps_frames ? row_count(simulation) : 1;
}

/* The sample is every so-manieth particle, from the first. */
static inline uint32_t sample_stride(const struct simulation *simulation)
{
    return DIVIDE_UP(simulation->start.count, SAMPLE_MAX);
}

/* How many others lie within a distance of a particle, if all are spread evenly. */
double mean_neighbours(const struct system *system, double distance);

/* A run has blown up when the next step would take a particle further than this. A run of no steps
 * cannot. */
double longest_move(const struct simulation *simulation);
bool fail_blown_up(const struct simulation *simulation, uint32_t step, uint32_t particle,
                   struct error *error);

/* A simulation's answer. It has sums for each row, and two arrays of triples in the simulation's
 * precision, so that a device's are copied as they are:
 *
 *                   places                      vectors
 *     the sample    at `early_step`             forces at the last step
 *     each frame    of every particle           velocities
 *
 * In single precision a place is a `fixed_place`. */
#pragma once

#include "workloads/md/simulation.h"

/* Over all particles, with each pair once. The virial is the sum of r times its force. */
struct sums {
    double potential, virial, kinetic;
};

/* A view of an answer. */
struct outcome {
    const struct simulation *simulation;
    struct sums *rows;
    char *places, *vectors;
};

size_t outcome_bytes(const struct simulation *simulation);
struct outcome outcome_of(const struct simulation *simulation, const void *answer);

static inline size_t real_bytes(const struct simulation *simulation)
{
    return simulation->is_double ? sizeof(double) : sizeof(float);
}

/* The index of a frame's first triple. The sample's is 0. */
static inline size_t frame_start(const struct simulation *simulation, uint32_t frame)
{
    return SAMPLE_MAX + (size_t)frame * simulation->start.count;
}

/* Places come back from 0 to 1. */
void outcome_place(const struct outcome *outcome, size_t index, triple place);
void outcome_vector(const struct outcome *outcome, size_t index, triple vector);
void outcome_set_place(const struct outcome *outcome, size_t index, const triple place);
void outcome_set_vector(const struct outcome *outcome, size_t index, const triple vector);

/* A row as LAMMPS prints it, with energies for one particle. */
struct thermo {
    uint32_t step;
    double temperature, potential, kinetic, total, pressure;
};

struct thermo outcome_thermo(const struct outcome *outcome, uint32_t row);

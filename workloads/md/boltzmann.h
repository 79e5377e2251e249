/* Velocities from the Boltzmann distribution: normal deviates, less their mean, scaled to give the
 * temperature exactly. They start a run, as step 0, and are what the thermostat sets. */
#pragma once

#include "workloads/md/system.h"

/* Sums over velocities. */
struct moments {
    triple momentum;
    double squares;
};

struct rescaling {
    triple mean;
    double factor;
};

void moments_add(struct moments *moments, const triple velocity);

void boltzmann_deviates(uint32_t seed, uint32_t step, uint32_t particle, triple deviates);
struct rescaling boltzmann_rescaling(const struct moments *deviates, uint32_t count,
                                     double temperature);

/* All of that, for every particle. */
void boltzmann_draw(triple *velocities, uint32_t count, uint32_t seed, uint32_t step,
                    double temperature);

/* The centre of mass keeps its velocity. */
static inline double degrees_of_freedom(uint32_t count)
{
    return 3.0 * count - 3;
}

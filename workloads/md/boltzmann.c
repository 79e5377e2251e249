#include "workloads/md/boltzmann.h"

#include <math.h>
#include <sys/types.h>

typedef double real;
#define FUNCTION static inline
#define CAST(type, value) ((type)(value))
#include "workloads/md/normal.h"

void moments_add(struct moments *moments, const triple velocity)
{
    for (int axis = 0; axis < 3; axis++) {
        moments->momentum[axis] += velocity[axis];
        moments->squares += velocity[axis] * velocity[axis];
    }
}

void boltzmann_deviates(uint32_t seed, uint32_t step, uint32_t particle, triple deviates)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        deviates[axis] = normal_deviate(seed, step, particle, axis);
}

struct rescaling boltzmann_rescaling(const struct moments *deviates, uint32_t count,
                                     double temperature)
{
    struct rescaling rescaling;
    double squares = deviates->squares;
    for (int axis = 0; axis < 3; axis++) {
        rescaling.mean[axis] = deviates->momentum[axis] / count;
        squares -= rescaling.mean[axis] * deviates->momentum[axis];
    }
    rescaling.factor = sqrt(degrees_of_freedom(count) * temperature / squares);
    return rescaling;
}

void boltzmann_draw(triple *velocities, uint32_t count, uint32_t seed, uint32_t step,
                    double temperature)
{
    struct moments moments = {0};
    for (uint32_t i = 0; i < count; i++) {
        boltzmann_deviates(seed, step, i, velocities[i]);
        moments_add(&moments, velocities[i]);
    }
    const struct rescaling rescaling = boltzmann_rescaling(&moments, count, temperature);
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            velocities[i][axis] = (velocities[i][axis] - rescaling.mean[axis]) * rescaling.factor;
}

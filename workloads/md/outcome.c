#include "workloads/md/outcome.h"

#include "workloads/md/boltzmann.h"

static size_t array_bytes(const struct simulation *simulation)
{
    return frame_start(simulation, frame_count(simulation)) * 3 * real_bytes(simulation);
}

size_t outcome_bytes(const struct simulation *simulation)
{
    return row_count(simulation) * sizeof(struct sums) + 2 * array_bytes(simulation);
}

struct outcome outcome_of(const struct simulation *simulation, const void *answer)
{
    struct sums *rows = (struct sums *)answer;
    char *places = (char *)(rows + row_count(simulation));
    return (struct outcome){simulation, rows, places, places + array_bytes(simulation)};
}

void outcome_place(const struct outcome *outcome, size_t index, triple place)
{
    for (size_t axis = 0; axis < 3; axis++)
        place[axis] = outcome->simulation->is_double
                          ? ((const double *)outcome->places)[3 * index + axis]
                          : ((const uint32_t *)outcome->places)[3 * index + axis] * 0x1p-32;
}

void outcome_vector(const struct outcome *outcome, size_t index, triple vector)
{
    for (size_t axis = 0; axis < 3; axis++)
        vector[axis] = outcome->simulation->is_double
                           ? ((const double *)outcome->vectors)[3 * index + axis]
                           : ((const float *)outcome->vectors)[3 * index + axis];
}

void outcome_set_place(const struct outcome *outcome, size_t index, const triple place)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (outcome->simulation->is_double)
            ((double *)outcome->places)[3 * index + axis] = place[axis] - floor(place[axis]);
        else
            ((uint32_t *)outcome->places)[3 * index + axis] = fixed_place(place[axis]);
}

void outcome_set_vector(const struct outcome *outcome, size_t index, const triple vector)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (outcome->simulation->is_double)
            ((double *)outcome->vectors)[3 * index + axis] = vector[axis];
        else
            ((float *)outcome->vectors)[3 * index + axis] = (float)vector[axis];
}

struct thermo outcome_thermo(const struct outcome *outcome, uint32_t row)
{
    const struct system *system = &outcome->simulation->start;
    const struct sums sums = outcome->rows[row];
    const double volume = system->box[0] * system->box[1] * system->box[2];
    return (struct thermo){
        .step = step_of_row(outcome->simulation, row),
        .temperature = 2 * sums.kinetic / degrees_of_freedom(system->count),
        .potential = sums.potential / system->count,
        .kinetic = sums.kinetic / system->count,
        .total = (sums.potential + sums.kinetic) / system->count,
        .pressure = (2 * sums.kinetic + sums.virial) / (3 * volume),
    };
}

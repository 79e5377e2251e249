/* Particles of one species and of mass 1 in an orthogonal periodic box, in reduced units. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

enum {
    PARTICLES_MIN = 2, /* one alone has no temperature */
    PARTICLES_MAX = 1 << 26,
    SPECIES_SIZE = 32,
};

typedef double triple[3];

/* Starts zeroed. */
struct system {
    uint32_t count;
    triple origin, box;
    triple *places;     /* fractions of the box's edges. Whole boxes make no difference */
    triple *velocities; /* NULL if a file has none */

    /* What a file says besides. */
    int64_t *ids; /* rising; NULL if the particles count from 1 */
    char species[SPECIES_SIZE];
    double cutoff; /* 0 if it names none */
    size_t frames; /* of which this is the last */
};

void system_free(struct system *system);

/* Refuses a count outside the limits, or one that the memory cannot hold. */
bool system_check_count(int64_t count, struct error *error);

/* A particle as the user knows it. */
long long system_id(const struct system *system, uint32_t particle);

/* An fcc crystal of density 0.8442, as near a cube as may be, with no velocities. If `count` does
 * not fill its cells, vacancies are spread evenly. */
bool system_make_crystal(struct system *system, uint32_t count, struct error *error);
double crystal_shortest_edge(uint32_t count);

/* A difference of places, from -1/2 to 1/2. The sum rounds as rint() would, and vectorizes. */
#define NEAREST_IMAGE(difference) ((difference) - (((difference) + 0x1.8p52) - 0x1.8p52))

/* A place as 32 bits of a fraction, whose differences wrap to the nearest image by themselves. The
 * lowest bit repeats the highest, so that no two on a lattice are exactly half a box apart: each
 * would see the other on the same side. */
static inline uint32_t fixed_place(double place)
{
    const union {
        double value;
        uint64_t bits;
    } sum = {place + 0x1.8p20};
    const uint32_t fixed = (uint32_t)sum.bits;
    return (fixed & ~1U) | fixed >> 31;
}

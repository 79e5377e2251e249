/* Vectors of LANES numbers, in the precision that IS_DOUBLE gives. One lane is a plain number. */
#pragma once

#include <string.h>

#include "workloads/md/system.h"

#define INLINE static inline __attribute__((always_inline))

#if IS_DOUBLE
typedef double real;
typedef double coordinate;
typedef int64_t flag; /* has a real's size */
#define COORDINATE_UNIT 1.0
#define coordinate_of(place) (place)
#else
typedef float real;
typedef uint32_t coordinate;
typedef int32_t flag;
#define COORDINATE_UNIT 0x1p-32
#define coordinate_of fixed_place
#endif

#if LANES > 1
#define VECTOR_OF(type) type __attribute__((vector_size(LANES * sizeof(type))))
#define CONVERT __builtin_convertvector
#define LANE(vector, index) (vector)[index]
#define KEEP_IF(condition, value) ((reals)((condition) & (flags)(value)))
#define SIGNS(value) ((flags)(value))
#else
#define VECTOR_OF(type) type
#define CONVERT(value, type) ((type)(value))
#define LANE(vector, index) (vector)
#define KEEP_IF(condition, value) ((condition) ? (value) : 0)
#define SIGNS(value) (-(flag)((value) < 0))
#endif

typedef VECTOR_OF(real) reals;
typedef VECTOR_OF(double) doubles;
typedef VECTOR_OF(coordinate) coordinates;
typedef VECTOR_OF(flag) flags;

/* To the nearest image, in coordinates' units. */
INLINE reals separations(coordinate one, coordinates others)
{
#if IS_DOUBLE
    return NEAREST_IMAGE(others - one);
#else
    return CONVERT((flags)(others - one), reals);
#endif
}

INLINE real sum_of_lanes(reals vector)
{
#if LANES >= 4
    typedef real quarter __attribute__((vector_size(4 * sizeof(real))));
    const union {
        reals whole;
        quarter parts[LANES / 4];
    } cut = {vector};
    quarter sum = cut.parts[0];
    for (int part = 1; part < LANES / 4; part++)
        sum += cut.parts[part];
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
#elif LANES == 2
    return vector[0] + vector[1];
#else
    return vector;
#endif
}

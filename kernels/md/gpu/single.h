/* Single precision. A coordinate is a fraction of the box in 32 bits: it is as exact at one end as
 * at the other, and wraps by itself. */

#define real float
#define real4 float4
#define make_real4 make_float4
#define coordinate uint
#define site uint4
#define make_site make_uint4
#define reciprocal quick_reciprocal

/* To the nearest image. */
FUNCTION real separation(coordinate to, coordinate from)
{
    return CAST(float, CAST(int, to - from));
}

FUNCTION coordinate shifted(coordinate from, real units)
{
    return from + CAST(uint, CAST(int, rint(units)));
}

/* The highest 20 bits of the fraction. */
FUNCTION uint coarse_place(coordinate at)
{
    return at >> 12;
}
